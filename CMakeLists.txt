cmake_minimum_required(VERSION 3.25)
file(STRINGS include/splinecast/version.hpp version_lines REGEX "^#define SPLINECAST_VERSION_")
list(TRANSFORM version_lines REPLACE "^.* " "")
list(JOIN version_lines . version)
project(splinecast VERSION ${version} DESCRIPTION "Bend meshes along splines, and write glTF or OBJ" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPLINECAST_STUDIO "Build the studio, which needs cpp-httplib, Node.js and npm" ON)
option(SPLINECAST_BENCHMARKS "Build the benchmarks, which need Boost and Bullet" OFF)
option(SPLINECAST_FUZZ "Build the libFuzzer target, which needs Clang" OFF)
option(SPLINECAST_UNITY "Compile each folder as one file, which is faster unless little has changed" ON)
option(SPLINECAST_WERROR "Treat compiler warnings as errors" OFF)
option(SPLINECAST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)
include(scripts/cmake/Unity.cmake)

# Without contraction, a vertex gets the same bits in every vector lane. The others let square roots and choices
# vectorise, and change no result.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # GCC 12 reports it falsely from within std::string: its bug 105329.
endif()
if(SPLINECAST_WERROR)
    add_compile_options(-Werror)
endif()

set(SPLINECAST_PACKAGES glm fmt TBB draco TinyGLTF nlohmann_json meshoptimizer pugixml ZLIB)
foreach(package IN LISTS SPLINECAST_PACKAGES ITEMS assimp RapidJSON CLI11 spdlog PkgConfig Threads)
    find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(geographiclib REQUIRED IMPORTED_TARGET geographiclib)
pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng)
include(scripts/cmake/QuickStart.cmake)

# Writes FUNCTION.cpp, in which that function gives the file's bytes.
function(splinecast_embed file function dependency)
    add_custom_command(OUTPUT ${function}.cpp
        COMMAND ${CMAKE_COMMAND} -D input=${file} -D output=${function}.cpp -D function=${function}
            -P ${PROJECT_SOURCE_DIR}/scripts/cmake/Embed.cmake
        DEPENDS ${dependency} scripts/cmake/Embed.cmake)
endfunction()

# The library holds this program as bytes. It comes before the sanitizers' options, since it limits its own memory.
add_executable(reader_trial src/formats/trial/main.cpp src/platform/program/serve_trial.cpp
    src/formats/assimp/assimp_import.cpp src/platform/shared_library.cpp src/core/diagnostics.cpp)
target_include_directories(reader_trial PRIVATE include src)
target_link_libraries(reader_trial PRIVATE fmt::fmt draco::draco)
splinecast_load_on_demand(reader_trial)
target_link_options(reader_trial PRIVATE -s)
splinecast_embed($<TARGET_FILE:reader_trial> reader_trial_executable reader_trial)

if(SPLINECAST_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(SPLINECAST_SANITIZED)
endif()

if(SPLINECAST_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -gline-tables-only
        -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/ignored.txt)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.cpp src/cli/commands/*.cpp src/platform/program/*.cpp)
list(FILTER program_sources EXCLUDE REGEX "/serve_trial.cpp$")
list(FILTER library_sources EXCLUDE REGEX "/src/(cli/(commands/|derived/)?|platform/program/|formats/trial/|studio/([a-z]+/)?)[^/]*$")

add_library(splinecast STATIC ${library_sources} ${PROJECT_BINARY_DIR}/reader_trial_executable.cpp)
add_library(splinecast::splinecast ALIAS splinecast)
set_target_properties(splinecast PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(splinecast PUBLIC cxx_std_20)
target_include_directories(splinecast
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
target_link_libraries(splinecast
    PUBLIC glm::glm
    PRIVATE fmt::fmt TBB::tbb TinyGLTF::TinyGLTF nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer
        PkgConfig::polyclipping)
target_include_directories(splinecast SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
splinecast_link_archive(splinecast pugixml pugixml::pugixml)
splinecast_link_archive(splinecast stb PkgConfig::stb)
list(GET geographiclib_LIBRARIES 0 geographiclib_name)
splinecast_link_archive(splinecast ${geographiclib_name} PkgConfig::geographiclib)
splinecast_link_archive(splinecast png PkgConfig::libpng)
splinecast_link_archive(splinecast z ZLIB::ZLIB)
splinecast_load_on_demand(splinecast)
# Debian's Draco exports its own tinygltf, whose types differ from ours. Whichever is linked first wins.
splinecast_link_archive(splinecast draco draco::draco)

add_executable(splinecast_program ${program_sources})
set_target_properties(splinecast_program PROPERTIES OUTPUT_NAME splinecast)
target_include_directories(splinecast_program PRIVATE src)
target_link_libraries(splinecast_program PRIVATE splinecast CLI11::CLI11 spdlog::spdlog_header_only fmt::fmt TBB::tbb Threads::Threads)

file(GLOB derived_sources CONFIGURE_DEPENDS src/cli/derived/*.cpp)
add_executable(write_derived ${derived_sources} src/cli/help.cpp src/cli/commands/edit_operation.cpp)
target_include_directories(write_derived PRIVATE src)
target_link_libraries(write_derived PRIVATE splinecast nlohmann_json::nlohmann_json fmt::fmt)
add_custom_command(TARGET write_derived POST_BUILD COMMAND write_derived ${PROJECT_BINARY_DIR})

# GCC stops inlining once a translation unit has grown by 40%. A whole folder reaches that before its hot loops are done.
target_compile_options(splinecast PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
# GCC pairs the components of a vector of doubles in one load just after storing them singly, which stalls the processor.
target_compile_options(splinecast PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# Nothing in these two is hot, and optimising CLI11 in full would be a fifth of the whole build.
target_compile_options(splinecast_program PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(write_derived PRIVATE -O0)

foreach(target splinecast splinecast_program write_derived)
    splinecast_compile_by_folder(${target})
endforeach()

if(SPLINECAST_STUDIO)
    include(scripts/cmake/Studio.cmake)
endif()
include(scripts/cmake/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SPLINECAST_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(SPLINECAST_BENCHMARKS)
    add_subdirectory(tests/bench)
endif()
