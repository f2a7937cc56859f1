# A suite's `classic` procedure is linked where its command line is read: into its native program,
# and under wasm into the module that the built-in bundle has in place of the core.
if(TWINTICK_HAS_CORE)
  twintick_library(classic_runs COLD SOURCES classic.cpp LINK twintick_core)
  add_library(twintick_classic INTERFACE)
  foreach(workload IN ITEMS ffi bits yield)
    set(library twintick_classic_${workload})
    twintick_library(classic_${workload} COLD OBJECT SOURCES ${workload}/classic.cpp
                     LINK twintick_classic_runs)
    target_link_libraries(twintick_classic INTERFACE $<TARGET_OBJECTS:${library}> ${library})
    if(NOT EMSCRIPTEN)
      set(${workload}_classic ${library})
    endif()
  endforeach()
  if(EMSCRIPTEN)
    twintick_core_module(classic twintick_classic)
  endif()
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
