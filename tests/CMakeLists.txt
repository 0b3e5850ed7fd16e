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
target_link_libraries(splinecast_tests PRIVATE splinecast assimp::assimp fmt::fmt GTest::gmock_main rapidcheck ZLIB::ZLIB)
target_compile_options(splinecast_tests PRIVATE -O0)  # Optimising the tests takes longer than it saves.
set_source_files_properties(support/workspace.cpp PROPERTIES COMPILE_DEFINITIONS
    "PROGRAM=\"$<TARGET_FILE:splinecast_program>\";PROJECT=\"${PROJECT_SOURCE_DIR}\";NODE=\"${NODE}\"")
gtest_discover_tests(splinecast_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(NOT SPLINECAST_SANITIZE)
    add_test(NAME Package.WorksAwayFromTheCheckout
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${PROJECT_BINARY_DIR})
endif()
