twintick_library(scheduler FAST SOURCES os_thread.cpp processor.cpp scheduler.cpp stack_pool.cpp)
twintick_unite(twintick_scheduler)

# fiber.h needs a way to switch stacks, which the other wasm variants lack.
if(NOT EMSCRIPTEN)
  set(contexts boost_context)
  target_link_libraries(twintick_scheduler PUBLIC twintick_boost_context)
elseif(TWINTICK_VARIANT STREQUAL "asyncify")
  set(contexts asyncify)
endif()
if(contexts)
  target_include_directories(twintick_scheduler PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${contexts}>")
endif()
