set(sources benchmarks.cpp call_loop.cpp callees.cpp)
# Their callers must not see into the callees.
set_source_files_properties(callees.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  twintick_add_suite(ffis
    SOURCES ${sources} wasm/data.cpp wasm/from_js.cpp wasm/native_only.cpp wasm/to_js.cpp
    LINK embind
    VARIANTS plain)
  twintick_unite(bench_ffis)
  twintick_link_script(bench_ffis --js-library wasm/from_js.js)
  twintick_link_script(bench_ffis --js-library wasm/to_js.js)
  return()
endif()

add_library(twintick_shared_callee SHARED native/shared_callee.cpp)
target_include_directories(twintick_shared_callee PRIVATE "${PROJECT_SOURCE_DIR}/src")
set_target_properties(twintick_shared_callee PROPERTIES CXX_VISIBILITY_PRESET hidden)

twintick_add_suite(ffis
  SOURCES ${sources} native/boundaries.cpp
  LINK ${ffi_classic} twintick_shared_callee twintick_libffi
  VARIANTS plain)
twintick_unite(bench_ffis)
