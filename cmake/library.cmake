# What twintick's own folders declare their targets with.

# Designated initialisers leave members to their defaults on purpose. g++ 12 finds overlaps that do
# not exist in std::string's own code.
set(TWINTICK_WARNINGS -Wall -Wextra -Wno-missing-field-initializers
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

# A module ignores a setting that is not named here, and Emscripten's own list shrinks: 6.0.2 dropped
# the first two. Our hosts give those of the first two lines; the rest are for a user's --pre-js.
string(JOIN , incoming_settings
  wasmBinary mainScriptUrlOrBlob
  arguments thisProgram print printErr preRun onRuntimeInitialized onAbort
  dynamicLibraries instantiateWasm locateFile noExitRuntime noInitialRun onExit postRun preInit
  stderr stdin stdout)
set(TWINTICK_MODULE_OPTIONS -sMODULARIZE -sEXPORT_NAME=createModule -sALLOW_MEMORY_GROWTH
                            -sMAXIMUM_MEMORY=4GB -sENVIRONMENT=web,worker,node
                            -sINCOMING_MODULE_JS_API=${incoming_settings})

option(TWINTICK_UNITY "Compile each of twintick's libraries as one unit" ON)

# The standard headers cost more to compile than most of the files that include them.
function(twintick_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TWINTICK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# The .cpp files directly in each of the given folders.
function(twintick_sources_in out)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# twintick_library(NAME [FAST|COLD] [OBJECT] SOURCES file... [LINK target...]) makes the static or
# object library twintick_NAME. It is compiled as one unit and for size, which builds, links and
# loads sooner. FAST is for code that is measured: it keeps the tree's optimisation and a unit per
# file. COLD is for code that takes no time to run, and so should take little to compile.
function(twintick_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAST;COLD;OBJECT" "" "SOURCES;LINK")
  set(target twintick_${name})
  if(arg_OBJECT)
    add_library(${target} OBJECT ${arg_SOURCES})
  else()
    add_library(${target} STATIC ${arg_SOURCES})
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
  target_link_libraries(${target} PUBLIC twintick_variant ${arg_LINK})
  # A fused multiply-add rounds differently, and reports must be the same bytes on every target.
  target_compile_options(${target} PRIVATE ${TWINTICK_WARNINGS} -ffp-contract=off)
  if(arg_FAST)
    return()
  endif()
  if(EMSCRIPTEN)
    set(level -Oz)
  elseif(arg_COLD OR TWINTICK_SANITIZE)
    set(level -Og)
  else()
    set(level -Os)
  endif()
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  twintick_unite(${target})
endfunction()

# Gives the module TARGET a JavaScript file. OPTION is --js-library, --pre-js or the like.
function(twintick_link_script target option file)
  get_filename_component(file "${file}" ABSOLUTE)
  target_link_options(${target} PRIVATE "${option}=${file}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${file}")
endfunction()
