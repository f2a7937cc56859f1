# twintick_runner is all that a suite needs in order to be driven.

twintick_sources_in(measure api measure)
if(EMSCRIPTEN)
  # The one file that catches exceptions; see below.
  list(REMOVE_ITEM measure measure/describe_exception.cpp)
  twintick_library(catch OBJECT SOURCES measure/describe_exception.cpp LINK twintick_model)
  target_include_directories(twintick_catch PRIVATE "${PROJECT_SOURCE_DIR}/include")
  list(APPEND measure $<TARGET_OBJECTS:twintick_catch>)
endif()
twintick_library(measure SOURCES ${measure} LINK twintick_model)
# A unit that holds a loop would apply what the header claims of this function to its definition.
# So would link-time optimisation, which also overlooks what is defined in assembly.
set_source_files_properties(api/next_slice.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                          COMPILE_OPTIONS -fno-lto)
target_include_directories(twintick_measure PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

if(EMSCRIPTEN)
  set(instruments for_wasm.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(instruments for_linux.cpp event_group.cpp linux_software.cpp perf_errors.cpp perf_system.cpp
                  pmu.cpp resource_usage.cpp)
else()
  set(instruments for_unix.cpp resource_usage.cpp)
endif()
list(TRANSFORM instruments PREPEND platform/instruments/)
# The native clocks are here too, so that tests can link them without the runner's malloc.
if(NOT EMSCRIPTEN)
  set(processor none)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(processor x86)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(processor arm)
  endif()
  list(APPEND instruments platform/native/clocks.cpp platform/native/clock_${processor}.cpp)
endif()
twintick_library(instruments SOURCES ${instruments} LINK twintick_model)

if(EMSCRIPTEN)
  twintick_sources_in(platform platform platform/wasm)
  if(TWINTICK_VARIANT STREQUAL "threads")
    list(REMOVE_ITEM platform platform/wasm/threads_none.cpp)
  else()
    list(REMOVE_ITEM platform platform/wasm/threads_pool.cpp)
  endif()
  list(APPEND platform entry/wasm.cpp)
else()
  twintick_sources_in(platform platform platform/native)
  set(other_system macos)
  if(APPLE)
    set(other_system linux)
  endif()
  list(FILTER platform EXCLUDE REGEX "/(clocks|clock_)|_${other_system}\\.cpp$")
  list(APPEND platform entry/bundle_inputs.cpp entry/native.cpp entry/process.cpp
                       entry/startup.cpp)
  set(main entry/main.cpp)
endif()

twintick_sources_in(gbench gbench)
# reporter.cpp brings iostreams along, so like main.cpp it is linked only if a suite asks for it.
list(REMOVE_ITEM gbench gbench/reporter.cpp)

twintick_library(runner SOURCES ${platform} ${gbench} gbench/reporter.cpp ${main}
                 LINK twintick_measure twintick_instruments)
set_target_properties(twintick_runner PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${platform} PROPERTIES UNITY_GROUP platform)
set_source_files_properties(${gbench} PROPERTIES UNITY_GROUP gbench)

# Linked first, this puts the runner's headers before a suite's libraries and its code after them.
add_library(twintick_gbench INTERFACE)
target_link_libraries(twintick_gbench INTERFACE twintick_runner)

if(NOT EMSCRIPTEN)
  target_link_libraries(twintick_runner PUBLIC ${CMAKE_DL_LIBS})
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(program/native_linux.cmake)
  endif()
  return()
endif()

# A module should be mostly the suite's own code. Ours holds only memory while an exception passes,
# and a module ends without exit handlers, so it needs no code for either.
set(lean -fignore-exceptions -fno-c++-static-destructors -fno-sized-deallocation)
target_compile_options(twintick_model PRIVATE ${lean})
foreach(library IN ITEMS measure instruments runner)
  target_compile_options(twintick_${library} PRIVATE ${lean} -fno-rtti)
endforeach()
# Users derive from the reporters, whose type information is here.
set_property(SOURCE gbench/reporter.cpp PROPERTY COMPILE_OPTIONS -frtti)

# The link of every module that measures, a suite's or a program's.
add_library(twintick_hosted INTERFACE)
set(runtime "${CMAKE_CURRENT_SOURCE_DIR}/platform/wasm/runtime.js")
set_property(TARGET twintick_hosted PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${runtime}>")
target_link_options(twintick_hosted INTERFACE
  ${TWINTICK_MODULE_OPTIONS}
  # Shortening the names of exports would cost each link two more passes.
  -lexports.js
  # As large as a native stack. It lies first, so that an overflow traps and damages no data.
  -sSTACK_SIZE=8MB -Wl,--stack-first
  -sFORCE_FILESYSTEM
  "$<BUILD_INTERFACE:--js-library=${runtime}>"
  -Wl,--wrap=sbrk,--wrap=_sbrk64,--wrap=pthread_create)
# Closure renames what our hosts reach into. As a library this comes after a project's own options.
target_link_libraries(twintick_hosted INTERFACE --closure=0)
if(TWINTICK_VARIANT STREQUAL "threads")
  # A thread that blocks cannot start a Worker, so the host says how many to prepare.
  target_link_options(twintick_hosted INTERFACE
    -sPTHREAD_POOL_SIZE=Module.poolSize -sPTHREAD_POOL_SIZE_STRICT=2
    -sDEFAULT_PTHREAD_STACK_SIZE=8MB -Wno-pthreads-mem-growth -Wl,--wrap=pthread_detach
    # Shared memory cannot be sized from the static data, so this must leave room for a user's.
    # What is not touched costs nothing.
    -sINITIAL_MEMORY=512MB)
else()
  target_link_options(twintick_hosted INTERFACE -sINITIAL_HEAP=16MB)
  target_link_options(twintick_runner INTERFACE
    -Wl,--undefined=__wrap_emscripten_num_logical_cores,--wrap=emscripten_num_logical_cores)
endif()

target_link_libraries(twintick_runner PUBLIC twintick_hosted)
target_link_options(twintick_runner INTERFACE
  # EM_JS_DEPS is read after the link, too late to keep the malloc that stringToNewUTF8 calls.
  -Wl,--export=malloc
  -Wl,--undefined=twintick_start,--undefined=__wrap_exit,--wrap=exit,--wrap=_Exit
  -Wl,--wrap=getenv)
# So only a suite that starts threads itself links that wrapper, which is how a build can tell.
target_compile_definitions(twintick_measure PRIVATE
                           pthread_create=emscripten_builtin_pthread_create)

# All that is linked into a program that is timed as a whole.
set(probe ${platform})
list(FILTER probe INCLUDE REGEX "/(allocator|exhaustion|memory_cap|threads_.*)\\.cpp$")
twintick_library(probe SOURCES ${probe} program/wasm.cpp LINK twintick_hosted)
target_compile_options(twintick_probe PRIVATE ${lean} -fno-rtti)
# As libraries they come last in a link, and so after a project's own settings for the web.
target_link_libraries(twintick_probe INTERFACE
  -Wl,--undefined=twintick_heap_top -sDEFAULT_TO_CXX -sEXIT_RUNTIME -sNODERAWFS=0 -sSINGLE_FILE=0
  -sEXPORT_ES6=0 -sMODULARIZE=1 -sEXPORT_NAME=createModule)

if(PROJECT_IS_TOP_LEVEL AND TWINTICK_VARIANT STREQUAL "plain")
  twintick_add_suite(script SOURCES script/script.cpp)
endif()
