# Google Benchmark's targets, with twintick behind them.

include_guard(GLOBAL)
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/benchmark_suites.cmake")

# Defines twintick::benchmark, benchmark::benchmark and benchmark::benchmark_main for all folders.
function(twintick_provide_benchmark)
  if(NOT TARGET twintick::benchmark)
    _twintick_define_benchmark()
  endif()
  twintick_name_benchmark(benchmark::benchmark benchmark::benchmark_main)
endfunction()

# More names for it. The runner has a `main` for a program without one, so all stand for the same.
function(twintick_name_benchmark)
  foreach(name IN LISTS ARGN)
    if(NOT TARGET ${name})
      add_library(${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${name} INTERFACE twintick::benchmark)
    endif()
  endforeach()
endfunction()

function(_twintick_define_benchmark)
  set(twintick_FOUND TRUE)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/twintick-config.cmake")
  if(NOT twintick_FOUND)
    message(FATAL_ERROR "twintick cannot stand in for Google Benchmark: ${twintick_NOT_FOUND_MESSAGE}")
  endif()
  twintick_harness(harness)
  twintick_benchmark_headers(headers)
  # A program has one registry, so a shared library leaves its calls for the program to resolve.
  set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  add_library(twintick::benchmark INTERFACE IMPORTED GLOBAL)
  set_target_properties(twintick::benchmark PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES "$<${is_program}:${harness}>;twintick_variant"
    # As a system folder, ours would be searched after one that holds Google Benchmark's own header.
    IMPORTED_NO_SYSTEM ON SYSTEM OFF
    TWINTICK_VARIANT ${TWINTICK_VARIANT})
endfunction()

function(twintick_benchmark_headers out)
  get_filename_component(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../include" ABSOLUTE)
  set(${out} "${folder}/twintick/gbench" "${folder}" PARENT_SCOPE)
endfunction()

function(twintick_newest_benchmark_version out)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/benchmark-config-version.cmake")
  set(${out} ${PACKAGE_VERSION} PARENT_SCOPE)
endfunction()

# Notes which Google Benchmark the project is written for, since versions differ in what the time of
# a threaded row means. `origin` is a version, a tag, a branch or an archive's address.
function(twintick_state_benchmark_version origin)
  if(origin MATCHES "(^|/)(main|master)(\\.[a-z.]+)?$")
    twintick_newest_benchmark_version(origin)
  endif()
  if(origin MATCHES "(^|[-/v])([0-9]+)\\.([0-9]+)(\\.([0-9]+))?[^/]*$")
    math(EXPR number "${CMAKE_MATCH_2} * 10000 + ${CMAKE_MATCH_3} * 100 + 0${CMAKE_MATCH_5}")
    set_property(TARGET twintick::benchmark
                 PROPERTY INTERFACE_COMPILE_DEFINITIONS TWINTICK_GBENCH_VERSION=${number})
  endif()
endfunction()

# An earlier minimum leaves open which meaning the project gets.
function(twintick_state_benchmark_minimum version)
  if(version VERSION_GREATER_EQUAL 1.9)
    twintick_state_benchmark_version(${version})
  endif()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL twintick_adopt_benchmarks)
