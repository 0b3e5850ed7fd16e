# The peers are linked only here.
find_package(Boost REQUIRED CONFIG)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_executable(bench_boxtree box_tree.cpp)
target_link_libraries(bench_boxtree PRIVATE splinecast Boost::headers PkgConfig::bullet fmt::fmt)
