# The libraries behind elevation files. Few jobs use them, so none of them may be loaded when a program starts: libtiff
# is opened when it is first needed, and our own programs take the other two from their static archives.
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(geographiclib REQUIRED IMPORTED_TARGET geographiclib)
pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng)

file(REAL_PATH ${TIFF_LIBRARY_RELEASE} tiff_file)
string(REGEX REPLACE "^.*\\.so\\.([0-9]+).*$" "\\1" tiff_abi ${tiff_file})

function(splinecast_link_elevation_libraries target)
    target_compile_definitions(${target} PRIVATE SPLINECAST_TIFF_SONAME="libtiff.so.${tiff_abi}")
    target_include_directories(${target} SYSTEM PRIVATE ${TIFF_INCLUDE_DIRS})
    foreach(package geographiclib libpng)
        list(GET ${package}_LIBRARIES 0 name)
        find_library(${package}_archive NAMES lib${name}.a ${name} HINTS ${${package}_LIBRARY_DIRS} REQUIRED)
        target_include_directories(${target} SYSTEM PRIVATE ${${package}_INCLUDE_DIRS})
        target_link_libraries(${target} PRIVATE
            $<BUILD_INTERFACE:${${package}_archive}> $<INSTALL_INTERFACE:PkgConfig::${package}>)
    endforeach()
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:ZLIB::ZLIB> ${CMAKE_DL_LIBS})
endfunction()
