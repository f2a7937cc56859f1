# Takes the place of a copy of Google Benchmark, in the twintick command's copy of a project.

cmake_minimum_required(VERSION 3.22)
project(benchmark CXX)

twintick_provide_benchmark()
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/origin.txt")
  file(READ origin.txt origin)
  twintick_state_benchmark_version("${origin}")
endif()

if(NOT TARGET benchmark)
  # Real libraries, since projects set properties and options on them.
  foreach(target IN ITEMS benchmark benchmark_main)
    add_library(${target} STATIC "${twintick_DIR}/empty.cpp")
    target_link_libraries(${target} PUBLIC twintick::benchmark)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  endforeach()
  # A project that exports a library which links these needs them in an export set.
  install(TARGETS benchmark benchmark_main EXPORT benchmark DESTINATION lib)
  install(EXPORT benchmark NAMESPACE benchmark:: DESTINATION lib/cmake/benchmark)
endif()
