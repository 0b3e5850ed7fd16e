# The studio: its page, bundled by esbuild, inside a program of its own that `splinecast studio` hands over to.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_program(NPM npm)
if(NOT NPM)
    message(FATAL_ERROR "The studio's page needs Node.js and npm. Install them, or give -DSPLINECAST_STUDIO=OFF.")
endif()

set(page ${PROJECT_SOURCE_DIR}/src/studio/page)
set(bundle ${PROJECT_BINARY_DIR}/page)
file(MAKE_DIRECTORY ${bundle})
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/*.ts ${page}/*.css)

# The packages go in the build folder, so that building leaves the source as it is.
add_custom_command(OUTPUT ${bundle}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${page}/package.json ${page}/package-lock.json .
    COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${page}/package.json ${page}/package-lock.json
    WORKING_DIRECTORY ${bundle}
    COMMENT "Installing the page's packages")
add_custom_command(OUTPUT ${bundle}/main.js ${bundle}/main.css
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${bundle}/node_modules
        ${bundle}/node_modules/.bin/esbuild ${page}/main.ts ${page}/main.css --bundle --minify --format=esm
        --target=es2022 --main-fields=module,main --log-level=warning --outdir=${bundle}
    DEPENDS ${bundle}/installed ${page_sources}
    COMMENT "Bundling the page")

file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS src/studio/*.cpp)
foreach(file ${page}/index.html ${bundle}/main.js ${bundle}/main.css)
    cmake_path(GET file EXTENSION extension)
    string(REPLACE "." "studio_page_" function ${extension})
    splinecast_embed(${file} ${function} ${file})
    list(APPEND studio_sources ${PROJECT_BINARY_DIR}/${function}.cpp)
endforeach()

add_executable(splinecast_studio ${studio_sources}
    src/platform/program/heap.cpp src/platform/program/launch.cpp src/platform/program/signals.cpp)
set_target_properties(splinecast_studio PROPERTIES OUTPUT_NAME splinecast-studio)
target_include_directories(splinecast_studio PRIVATE src)
target_link_libraries(splinecast_studio
    PRIVATE splinecast fmt::fmt nlohmann_json::nlohmann_json PkgConfig::httplib Threads::Threads)
target_compile_options(splinecast_studio PRIVATE $<$<CONFIG:Release>:-O2>)  # -O3 takes longer, and gains nothing here.
splinecast_compile_by_folder(splinecast_studio)

file(RELATIVE_PATH samples_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/splinecast/samples)
target_compile_definitions(splinecast_studio PRIVATE SPLINECAST_SAMPLES_FROM_PROGRAM="${samples_from_program}")
if(NOT EXISTS ${PROJECT_BINARY_DIR}/samples)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${PROJECT_BINARY_DIR}/samples SYMBOLIC)
endif()

install(TARGETS splinecast_studio)
foreach(package three jsonc-parser)
    install(DIRECTORY ${bundle}/node_modules/${package} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
        FILES_MATCHING PATTERN "LICENSE*" REGEX "/(build|examples|lib|src)$" EXCLUDE)
endforeach()
