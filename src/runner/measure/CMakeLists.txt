twintick_library(measure
  SOURCES agent.cpp batch_size.cpp call.cpp clock.cpp count_probe.cpp describe_exception.cpp
          listing.cpp runner.cpp stopwatch.cpp tally.cpp thread_state.cpp warm_up.cpp
  LINK twintick_api twintick_text)
