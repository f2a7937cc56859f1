add_subdirectory(scheduler)

# Every target registers every row. What it lacks comes from a file that skips, with the reason.
set(os_threads os_threads_absent.cpp)
set(event_loop event_loop_absent.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(os_threads os_threads_linux.cpp)
endif()
if(EMSCRIPTEN)
  set(event_loop event_loop.cpp)
endif()

twintick_library(yield_rows FAST OBJECT
  SOURCES suite.cpp tally.cpp user_threads.cpp coroutines.cpp cycle.cpp churn.cpp transfer.cpp
          ${os_threads} ${event_loop}
  LINK twintick_scheduler twintick_measure)
twintick_unite(twintick_yield_rows)
set(libraries twintick_yield_rows ${yield_classic})

# The sources that depend on how the variant switches stacks, if it can.
function(yield_switching_sources variant out)
  set(sources fibers_absent.cpp jspi_absent.cpp)
  if(variant MATCHES "native|asyncify")
    set(sources fibers.cpp jspi_absent.cpp)
  elseif(variant STREQUAL "jspi")
    set(sources fibers.cpp jspi.cpp)
  endif()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(yield_fit_out target variant)
  if(variant MATCHES "asyncify|jspi")
    twintick_link_contexts(${target} ${variant})
  endif()
  if(variant STREQUAL "jspi")
    target_link_options(${target} PRIVATE -sJSPI_EXPORTS=twintick_yield_call,twintick_context_start)
  endif()
endfunction()

yield_switching_sources(${TWINTICK_VARIANT} sources)
twintick_add_suite(yield SOURCES ${sources} LINK ${libraries} VARIANTS plain threads asyncify jspi)
yield_fit_out(bench_yield ${TWINTICK_VARIANT})
if(TWINTICK_VARIANT STREQUAL "plain")
  # JSPI differs only in the link, so this tree's objects serve for that module too.
  yield_switching_sources(jspi sources)
  _twintick_add_program(bench_yield_jspi yield jspi "${sources}" "${libraries}")
  yield_fit_out(bench_yield_jspi jspi)
endif()
