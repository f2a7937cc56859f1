# `unit_tests` holds every doctest case under unit/; `unit_AREA` those of unit/AREA alone.
# An area links the libraries named in its libraries.txt.

function(add_test_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
  target_link_libraries(${target} PRIVATE twintick_doctest)
  # The code under test keeps its optimisation; the tests themselves only need to compile quickly.
  target_compile_options(${target} PRIVATE ${TWINTICK_WARNINGS} -O0 -ffp-contract=off)
  target_compile_definitions(${target} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
endfunction()

function(add_test_program target)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE doctest_main ${ARGN})
  if(EMSCRIPTEN)
    # Emscripten writes CommonJS, and this tree may lie below a package.json that says "module".
    set_target_properties(${target} PROPERTIES SUFFIX .cjs)
    target_link_options(${target} PRIVATE -O1 -sENVIRONMENT=node,worker -sNODERAWFS -sEXIT_RUNTIME
                                          -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
  endif()
endfunction()

add_test_objects(doctest_main support/doctest_main.cpp)
if(EMSCRIPTEN)
  # Clang registers the destructors of thread_local objects with a signature that traps under wasm.
  target_compile_definitions(doctest_main PRIVATE DOCTEST_THREAD_LOCAL=)
endif()
# Reading these takes longer than compiling most files of tests.
add_test_objects(test_headers support/test_headers.cpp)
target_precompile_headers(test_headers PRIVATE <doctest/doctest.h> <algorithm> <cmath> <functional>
                          <map> <memory> <optional> <ostream> <random> <string> <thread> <vector>)
add_test_program(unit_tests)

file(GLOB_RECURSE areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*.cpp)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
if(EMSCRIPTEN)
  list(REMOVE_ITEM areas native)
endif()
foreach(area IN LISTS areas)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${area}/*.cpp)
  file(STRINGS unit/${area}/libraries.txt libraries)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS unit/${area}/libraries.txt)
  add_test_objects(unit_${area}_objects ${sources})
  target_precompile_headers(unit_${area}_objects REUSE_FROM test_headers)
  target_link_libraries(unit_${area}_objects PRIVATE ${libraries})
  add_test_program(unit_${area} unit_${area}_objects ${libraries})
  target_link_libraries(unit_tests PRIVATE unit_${area}_objects ${libraries})
endforeach()

# Programs that end-to-end tests run.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
