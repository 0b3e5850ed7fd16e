# Each shared library slows every start: Assimp by 4 ms, Draco by 1 ms, and a small one by 0.2 ms. So those that few jobs
# need are opened on demand, and our own programs take others from their static archives.
find_package(TIFF 4.5 REQUIRED)
file(REAL_PATH ${TIFF_LIBRARY_RELEASE} tiff_file)
string(REGEX REPLACE "^.*\\.so\\.([0-9]+).*$" "\\1" tiff_abi ${tiff_file})

pkg_check_modules(muparser REQUIRED muparser>=2.3)
string(REGEX MATCH "^[0-9]+" muparser_abi ${muparser_VERSION})

function(splinecast_load_on_demand target)
    target_compile_definitions(${target} PRIVATE
        SPLINECAST_ASSIMP_SONAME="libassimp.so.${assimp_VERSION_MAJOR}"
        SPLINECAST_MUPARSER_SONAME="libmuparser.so.${muparser_abi}"
        SPLINECAST_TIFF_SONAME="libtiff.so.${tiff_abi}")
    target_include_directories(${target} SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS} ${muparser_INCLUDE_DIRS} ${TIFF_INCLUDE_DIRS})
    target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()

# Links libNAME.a if there is one. A program that links the installed library gets the package's usual target.
function(splinecast_link_archive target name package)
    find_library(${name}_archive NAMES lib${name}.a ${name} REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:${package},INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${${name}_archive}> $<INSTALL_INTERFACE:${package}>)
endfunction()
