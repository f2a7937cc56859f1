add_subdirectory(scheduler)

# Every target registers every row. What it lacks comes from a file that skips, with the reason.
set(fibers fibers_absent.cpp)
set(os_threads os_threads_absent.cpp)
set(event_loop event_loop_absent.cpp)
if(TWINTICK_VARIANT MATCHES "native|asyncify")
  set(fibers fibers.cpp)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(os_threads os_threads_linux.cpp)
endif()
if(EMSCRIPTEN)
  set(event_loop event_loop.cpp)
endif()

twintick_library(yield_rows FAST OBJECT
  SOURCES suite.cpp tally.cpp user_threads.cpp coroutines.cpp ${fibers} ${os_threads} ${event_loop}
  LINK twintick_scheduler twintick_api)
twintick_unite(twintick_yield_rows)
set(libraries twintick_yield_rows ${yield_classic})

set(jspi jspi_absent.cpp)
if(TWINTICK_VARIANT STREQUAL "jspi")
  set(jspi jspi.cpp)
  set(jspi_target bench_yield)
elseif(TWINTICK_VARIANT STREQUAL "plain")
  # JSPI differs only in the link, so this tree's objects serve for that module too.
  set(jspi_target bench_yield_jspi)
  _twintick_add_program(${jspi_target} yield jspi jspi.cpp "${libraries}")
endif()
twintick_add_suite(yield SOURCES ${jspi} LINK ${libraries} VARIANTS plain threads asyncify jspi)
if(jspi_target)
  target_link_options(${jspi_target} PRIVATE -sJSPI_EXPORTS=twintick_yield_awaits)
endif()
