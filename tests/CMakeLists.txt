find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
find_program(NODE node REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(splinecast_tests ${test_sources})
splinecast_compile_by_folder(splinecast_tests)
add_dependencies(splinecast_tests splinecast_program write_derived)
target_include_directories(splinecast_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(splinecast_tests PRIVATE splinecast assimp::assimp fmt::fmt GTest::gmock_main rapidcheck TIFF::TIFF ZLIB::ZLIB)
target_compile_options(splinecast_tests PRIVATE -O0)  # Optimising the tests takes longer than it saves.
set_source_files_properties(support/workspace.cpp PROPERTIES COMPILE_DEFINITIONS
    "PROGRAM=\"$<TARGET_FILE:splinecast_program>\";PROJECT=\"${PROJECT_SOURCE_DIR}\";NODE=\"${NODE}\"")
gtest_discover_tests(splinecast_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

if(SPLINECAST_STUDIO)
    add_dependencies(splinecast_tests splinecast_studio)
    file(GLOB studio_tests CONFIGURE_DEPENDS studio/*_test.mjs)
    foreach(file IN LISTS studio_tests)
        cmake_path(GET file STEM name)
        string(FIND ${name} browser_ browser_place)
        # The sanitizers meet the server through the other tests, and have nothing to add in a browser.
        if(browser_place EQUAL 0 AND SPLINECAST_SANITIZE)
            continue()
        endif()
        add_test(NAME Studio.${name} COMMAND ${NODE} ${file})
        set_tests_properties(Studio.${name} PROPERTIES TIMEOUT 900
            ENVIRONMENT "SPLINECAST=$<TARGET_FILE:splinecast_program>")
        # Chromium draws in software, and takes every core.
        if(browser_place EQUAL 0)
            set_tests_properties(Studio.${name} PROPERTIES RUN_SERIAL ON)
        endif()
    endforeach()
endif()

if(NOT SPLINECAST_SANITIZE)
    add_test(NAME Package.WorksAwayFromTheCheckout
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${PROJECT_BINARY_DIR})
endif()
