add_subdirectory(instruments)

if(EMSCRIPTEN)
  set(sources wasm/host.cpp wasm/main_loop.cpp wasm/wasm_machine.cpp)
else()
  set(sources native/channel.cpp native/clocks.cpp native/load_meter.cpp native/native_machine.cpp
              native/stack_watch.cpp)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND sources native/tsc_x86.cpp)
  else()
    list(APPEND sources native/tsc_none.cpp)
  endif()
  if(APPLE)
    list(APPEND sources native/system_macos.cpp)
  else()
    list(APPEND sources native/system_linux.cpp)
  endif()
endif()

twintick_library(platform SOURCES build_identity.cpp ${sources}
                 LINK twintick_measure twintick_instruments twintick_text)
