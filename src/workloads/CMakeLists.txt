# A suite's `classic` procedure is linked where its command line is read: into its native program,
# and under wasm into the core module.
if(TWINTICK_HAS_CORE AND EMSCRIPTEN)
  twintick_library(classic COLD OBJECT SOURCES bits/classic.cpp ffi/classic.cpp yield/classic.cpp
                   LINK twintick_core)
  target_link_libraries(core PRIVATE twintick_classic)
elseif(TWINTICK_HAS_CORE)
  foreach(workload IN ITEMS ffi bits yield)
    set(${workload}_classic twintick_classic_${workload})
    twintick_library(classic_${workload} COLD OBJECT SOURCES ${workload}/classic.cpp
                     LINK twintick_core)
  endforeach()
  add_library(twintick_classic INTERFACE)
  foreach(library IN ITEMS ${ffi_classic} ${bits_classic} ${yield_classic})
    target_link_libraries(twintick_classic INTERFACE $<TARGET_OBJECTS:${library}> ${library})
  endforeach()
endif()

if(TWINTICK_BUILD_SUITES)
  foreach(workload IN LISTS TWINTICK_WORKLOADS)
    add_subdirectory(${workload})
  endforeach()
endif()
