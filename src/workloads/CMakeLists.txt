# A suite's `classic` procedure is linked where its command line is read: into its native program,
# and under wasm into the core module.
if(TWINTICK_HAS_CORE)
  foreach(workload IN ITEMS ffi bits yield)
    twintick_library(classic_${workload} OBJECT SOURCES ${workload}/classic.cpp LINK twintick_core)
    if(EMSCRIPTEN)
      target_link_libraries(core PRIVATE twintick_classic_${workload})
    else()
      set(${workload}_classic twintick_classic_${workload})
    endif()
  endforeach()
endif()

if(TWINTICK_BUILD_SUITES)
  foreach(workload IN ITEMS ffi bits yield)
    add_subdirectory(${workload})
  endforeach()
endif()
