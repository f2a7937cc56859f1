add_subdirectory(scheduler)

# Every target registers every row. What it lacks comes from a file that skips, with the reason.
set(fibers fibers_absent.cpp)
set(os_threads os_threads_absent.cpp)
set(event_loop event_loop_absent.cpp)
set(jspi jspi_absent.cpp)
if(TWINTICK_VARIANT MATCHES "native|asyncify")
  set(fibers fibers.cpp)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(os_threads os_threads_linux.cpp)
endif()
if(EMSCRIPTEN)
  set(event_loop event_loop.cpp)
endif()
if(TWINTICK_VARIANT STREQUAL "jspi")
  set(jspi jspi.cpp)
endif()

twintick_add_suite(yield
  SOURCES suite.cpp tally.cpp user_threads.cpp coroutines.cpp
          ${fibers} ${os_threads} ${event_loop} ${jspi}
  LINK twintick_scheduler twintick_text
  VARIANTS plain threads asyncify jspi)
target_compile_options(bench_yield PRIVATE ${TWINTICK_WARNINGS})
if(TWINTICK_VARIANT STREQUAL "jspi")
  target_link_options(bench_yield PRIVATE -sJSPI_EXPORTS=twintick_yield_awaits)
endif()
