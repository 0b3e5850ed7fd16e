# A project of a library user's, which finds an installed splinecast.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(splinecast REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE splinecast::splinecast)
