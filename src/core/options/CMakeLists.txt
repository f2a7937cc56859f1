if(TWINTICK_VARIANT MATCHES "^(native|plain)$")
  twintick_library(app
    SOURCES flag_groups.cpp flags.cpp invocation.cpp output.cpp suite_commands.cpp
            twintick_commands.cpp
    LINK twintick_classic twintick_report twintick_schedule twintick_model twintick_cli11)
  target_compile_definitions(twintick_app PRIVATE TWINTICK_VERSION="${PROJECT_VERSION}")
  # Parsing a command line needs no speed, and optimising CLI11 triples its build time.
  set_property(SOURCE flags.cpp PROPERTY COMPILE_OPTIONS -O1)
endif()

# twintick_runtime is what makes a suite a program.
if(NOT EMSCRIPTEN)
  twintick_library(runtime
    SOURCES ../../standalone/child.cpp ../../standalone/driven.cpp ../../standalone/files.cpp ../../standalone/main.cpp ../../standalone/messages.cpp
            ../../standalone/run.cpp ../../standalone/standalone.cpp ../../standalone/status_line.cpp ../../standalone/streams.cpp
            ../../standalone/take_arguments.cpp
    LINK twintick_app twintick_platform twintick_protocol)
  set_property(SOURCE ../../standalone/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  return()
endif()

set(module_options -sMODULARIZE -sEXPORT_NAME=createModule -sALLOW_MEMORY_GROWTH
                   -sMAXIMUM_MEMORY=4GB -sENVIRONMENT=web,worker,node)

twintick_library(runtime SOURCES ../../runner/entry/wasm.cpp LINK twintick_platform twintick_protocol)
target_link_options(twintick_runtime INTERFACE
  ${module_options}
  # As large as a native stack. It lies first, so that an overflow traps and damages no data.
  -sSTACK_SIZE=8MB -Wl,--stack-first
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS
  # EM_JS_DEPS is read after the link, too late to keep the malloc that stringToNewUTF8 calls.
  -Wl,--export=malloc
  -Wl,--undefined=twintick_start,--undefined=__wrap_exit,--wrap=exit,--wrap=_Exit)
if(TWINTICK_VARIANT STREQUAL "threads")
  # A thread that blocks cannot start a Worker, so the host says how many to prepare.
  target_link_options(twintick_runtime INTERFACE
    -sPTHREAD_POOL_SIZE=Module.poolSize -sPTHREAD_POOL_SIZE_STRICT=2
    -sDEFAULT_PTHREAD_STACK_SIZE=8MB -Wno-pthreads-mem-growth
    # Shared memory cannot be sized from the static data, so this must leave room for a user's.
    -sINITIAL_MEMORY=128MB)
else()
  target_link_options(twintick_runtime INTERFACE -sINITIAL_HEAP=16MB)
endif()

if(TWINTICK_VARIANT STREQUAL "plain" AND PROJECT_IS_TOP_LEVEL)
  add_executable(core ../module/core.cpp)
  target_compile_options(core PRIVATE ${TWINTICK_WARNINGS} -O1)
  target_link_libraries(core PRIVATE twintick_app embind)
  target_link_options(core PRIVATE ${module_options} -O2 -sSTACK_SIZE=1MB -sFILESYSTEM=0 --no-entry)
endif()
