add_executable(fuzz_reader reader.cpp ../support/any_input.cpp)
target_include_directories(fuzz_reader PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_reader PRIVATE splinecast TBB::tbb nlohmann_json::nlohmann_json)
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
