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

# What `--build` gives the suites and not the runner: flags that follow the variant's, quoted as
# for a shell, and a folder that holds another revision of this one.
set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
if(TWINTICK_SUITE_SOURCES)
  set(folder "${TWINTICK_SUITE_SOURCES}/workloads")
  include_directories(BEFORE "${TWINTICK_SUITE_SOURCES}")
endif()
if(TWINTICK_SUITE_FLAGS OR TWINTICK_SUITE_LINK_FLAGS)
  add_library(twintick_suite_flags INTERFACE)
  target_compile_options(twintick_suite_flags INTERFACE "SHELL:${TWINTICK_SUITE_FLAGS}")
  link_libraries(twintick_suite_flags)
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES
         " ${TWINTICK_SUITE_FLAGS} ${TWINTICK_SUITE_LINK_FLAGS}")
endif()

if(TWINTICK_BUILD_SUITES)
  foreach(workload IN LISTS TWINTICK_WORKLOADS)
    add_subdirectory("${folder}/${workload}" ${workload})
  endforeach()
endif()
