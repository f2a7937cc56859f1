cmake_minimum_required(VERSION 3.22...3.31)
project(twintick VERSION 0.1.0 LANGUAGES CXX)

option(TWINTICK_BUILD_SUITES "Build the built-in suites" ${PROJECT_IS_TOP_LEVEL})
set(TWINTICK_SANITIZE "" CACHE STRING "Sanitizers for a native build, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cmake/variant.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)
include(cmake/suite.cmake)

foreach(folder text runner/api model model/protocol runner/measure runner/platform core/analysis
               core/schedule core/report classic core/options runner/gbench)
  add_subdirectory(src/${folder})
endforeach()
if(TWINTICK_BUILD_SUITES)
  foreach(workload ffi bits yield)
    add_subdirectory(src/workloads/${workload})
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()

# The npm package ships without tests.
if(PROJECT_IS_TOP_LEVEL AND TARGET twintick_doctest AND EXISTS "${PROJECT_SOURCE_DIR}/tests")
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
