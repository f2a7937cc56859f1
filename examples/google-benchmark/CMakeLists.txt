cmake_minimum_required(VERSION 3.22)
project(hashes CXX)

add_library(hashes hashes.cpp)
target_compile_features(hashes PUBLIC cxx_std_17)

find_package(benchmark REQUIRED)
add_executable(hashes_bench hashes_bench.cpp)
target_link_libraries(hashes_bench PRIVATE hashes benchmark::benchmark_main)
