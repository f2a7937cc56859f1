cmake_minimum_required(VERSION 3.22)
project(adler CXX)

add_library(adler src/adler.cpp)
target_include_directories(adler PUBLIC include)
target_compile_features(adler PUBLIC cxx_std_17)

find_package(twintick REQUIRED)
twintick_add_suite(adler SOURCES bench/adler_bench.cpp LINK adler)
