if(EMSCRIPTEN)
  set(processors processors_wasm.cpp)
else()
  set(processors processors_native.cpp)
endif()
twintick_library(gbench FAST
  SOURCES builder.cpp counter_totals.cpp family.cpp filter.cpp program.cpp registry.cpp reporter.cpp
          sequences.cpp state.cpp ${processors}
  LINK twintick_api twintick_text twintick_runtime)
twintick_unite(twintick_gbench)
