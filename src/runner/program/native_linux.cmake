# The library that is preloaded into a program that is timed as a whole.

set(probe allocator_linux channel memory_cap profiler_linux read_file slots_linux stack_watch
          system_linux)
list(TRANSFORM probe REPLACE ".+" "platform/native/\\0.cpp")
twintick_library(probe_code OBJECT
  SOURCES program/native_linux.cpp entry/startup.cpp measure/allocation_meter.cpp measure/tally.cpp
          ${probe}
  LINK twintick_instruments)
target_include_directories(twintick_probe_code PRIVATE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(twintick_probe_code PROPERTIES EXCLUDE_FROM_ALL ON)
set_target_properties(twintick_probe_code twintick_instruments twintick_model
                      PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(twintick_probe MODULE EXCLUDE_FROM_ALL)
target_link_libraries(twintick_probe PRIVATE twintick_probe_code ${CMAKE_DL_LIBS})
# It brings no library along that the program would have to load, and shows it only five functions.
_twintick_static_runtime(static_runtime)
target_link_options(twintick_probe PRIVATE ${static_runtime} -s -Wl,--gc-sections,--as-needed,-z,defs
                    "-Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.txt")
