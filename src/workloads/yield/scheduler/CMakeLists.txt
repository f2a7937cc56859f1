set(remote_fence remote_fence_absent.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(remote_fence remote_fence_linux.cpp)
endif()
twintick_library(scheduler FAST
  SOURCES os_thread.cpp processor.cpp processor_balance.cpp ${remote_fence} scheduler.cpp
          solitude.cpp stack_pool.cpp stealable_queue.cpp)
twintick_unite(twintick_scheduler)

# fiber.h needs a way to switch stacks. Natively the library brings one.
if(NOT EMSCRIPTEN)
  target_link_libraries(twintick_scheduler PUBLIC twintick_boost_context)
  target_include_directories(twintick_scheduler PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/boost_context>")
endif()

# Under wasm it depends on the link. This gives a module that of its variant, asyncify or jspi.
function(twintick_link_contexts target variant)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${variant}")
  target_include_directories(${target} PRIVATE "${folder}")
  target_sources(${target} PRIVATE "${folder}/execution_context.cpp")
  twintick_link_script(${target} --js-library "${folder}/execution_context.js")
  if(variant STREQUAL "asyncify")
    # No switch lies below an indirect call, so only the fibers' own functions are rewritten.
    # Asyncify's assertions would trap in the functions that start and stop it.
    target_link_options(${target} PRIVATE -sASYNCIFY_IGNORE_INDIRECT -sASSERTIONS=0)
  endif()
endfunction()
