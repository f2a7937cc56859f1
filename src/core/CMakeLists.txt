# twintick_core is options, sessions, analysis and reports. It has no platform and no clock.

function(core_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.cpp)
  twintick_library(${folder} SOURCES ${sources} ${ARGN})
endfunction()

core_library(figures LINK twintick_model)
core_library(analysis LINK twintick_figures twintick_text)
core_library(explain COLD LINK twintick_analysis)
core_library(session COLD LINK twintick_analysis)
core_library(phases COLD LINK twintick_session twintick_explain)
core_library(search COLD LINK twintick_session)
core_library(report COLD LINK twintick_explain twintick_results_file)
core_library(size COLD LINK twintick_report twintick_session)
core_library(history COLD LINK twintick_report twintick_session)
core_library(options COLD LINK twintick_report twintick_session twintick_cli11)
target_compile_definitions(twintick_options PRIVATE TWINTICK_VERSION="${PROJECT_VERSION}")

# In one unit, GCC takes a file's own types in a coroutine's frame for those of a header.
target_compile_options(twintick_phases PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# CLI11 takes longer to compile than all the rest of its folder.
set_property(SOURCE options/flags.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_library(twintick_core INTERFACE)
target_link_libraries(twintick_core INTERFACE twintick_options twintick_phases twintick_search)

# The module TARGET/core.js, with any further libraries.
function(twintick_core_module target)
  add_executable(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME core
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules/${target}")
  target_link_libraries(${target} PRIVATE twintick_module ${ARGN})
  # From -O2 on, Binaryen would spend longer on this link than the compiler on any file.
  target_link_options(${target} PRIVATE ${TWINTICK_MODULE_OPTIONS} -O1 -sSTACK_SIZE=1MB
                                        -sFILESYSTEM=0 --no-entry)
endfunction()

if(EMSCRIPTEN)
  core_library(module OBJECT LINK twintick_core twintick_size twintick_history embind)
  twintick_core_module(core)
  # Clang registers the destructors of CLI11's constant strings with a signature that traps at exit.
  target_compile_options(twintick_options PRIVATE -fno-c++-static-destructors)
endif()
