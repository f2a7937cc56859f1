if(EMSCRIPTEN)
  set(sources for_wasm.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(sources for_linux.cpp event_group.cpp linux_software.cpp perf_errors.cpp perf_system.cpp
              pmu.cpp resource_usage.cpp)
else()
  set(sources for_unix.cpp resource_usage.cpp)
endif()

twintick_library(instruments SOURCES ${sources} LINK twintick_text)
