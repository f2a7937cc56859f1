# Answers find_package and FetchContent for Google Benchmark. The twintick command names this file in
# CMAKE_PROJECT_TOP_LEVEL_INCLUDES, the one place where a provider can be set.

# Also sets what a project's own find module would.
function(_twintick_find_benchmark name)
  string(TOUPPER "${name}" upper)
  twintick_provide_benchmark()
  twintick_name_benchmark(${name}::${name} ${name}::benchmark ${name}::benchmark_main)
  if(ARGN MATCHES "^[0-9]+(\\.[0-9]+)*")
    twintick_state_benchmark_minimum(${CMAKE_MATCH_0})
  endif()
  twintick_benchmark_headers(headers)
  twintick_newest_benchmark_version(version)
  foreach(prefix IN ITEMS ${name} ${upper})
    set(${prefix}_FOUND TRUE PARENT_SCOPE)
    set(${prefix}_VERSION ${version} PARENT_SCOPE)
    foreach(ending IN ITEMS LIBRARY LIBRARIES)
      set(${prefix}_${ending} benchmark::benchmark PARENT_SCOPE)
    endforeach()
    foreach(ending IN ITEMS INCLUDE_DIR INCLUDE_DIRS)
      set(${prefix}_${ending} "${headers}" PARENT_SCOPE)
    endforeach()
  endforeach()
endfunction()

function(_twintick_fetch_benchmark name)
  twintick_benchmark_origin(origin "${name}" "${ARGN}")
  if(DEFINED origin)
    set(folder "${CMAKE_BINARY_DIR}/twintick-stand-in/${name}")
    add_subdirectory("$ENV{TWINTICK_STAND_IN}" "${folder}")
    twintick_state_benchmark_version("${origin}")
    FetchContent_SetPopulated(${name} SOURCE_DIR "$ENV{TWINTICK_STAND_IN}" BINARY_DIR "${folder}")
  endif()
endfunction()

# A macro, since find_package's variables have to reach its caller.
macro(_twintick_provide method name)
  string(TOUPPER "${name}" twintick_upper)
  if(NOT "${method}" MATCHES "^FIND_PACKAGE$")
    _twintick_fetch_benchmark(${name} ${ARGN})
  elseif(twintick_upper MATCHES "^(GOOGLE[-_]?|G)?BENCHMARK$")
    _twintick_find_benchmark(${name} ${ARGN})
  elseif(${name}_FOUND)
    # CMake would take that for our answer, though this search may be for other components.
    if(COMMAND _find_package)
      _find_package(${name} ${ARGN} BYPASS_PROVIDER)
    else()
      find_package(${name} ${ARGN} BYPASS_PROVIDER)
    endif()
  endif()
endmacro()

cmake_language(SET_DEPENDENCY_PROVIDER _twintick_provide
               SUPPORTED_METHODS FIND_PACKAGE FETCHCONTENT_MAKEAVAILABLE_SERIAL)
