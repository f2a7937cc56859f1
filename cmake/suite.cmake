include("${CMAKE_CURRENT_LIST_DIR}/variant_flags.cmake")

# twintick_add_suite(NAME SOURCES file... [LINK library...] [VARIANTS variant...])
#
# Makes the target bench_NAME: natively the program bench_NAME, under Emscripten the module
# NAME.VARIANT.js and .wasm. VARIANTS limits the wasm variants that the suite is built in; in any
# other the target exists, but is not built by default.
#
# A native program gets the front end (options and reports) unless TWINTICK_FRONT_END is OFF.
function(twintick_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;VARIANTS")
  if(NOT name MATCHES "^[A-Za-z0-9_][A-Za-z0-9_-]*$")
    message(FATAL_ERROR "twintick_add_suite: '${name}' is no suite name; use letters, digits, _ and -")
  endif()
  if(NOT arg_SOURCES OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "twintick_add_suite(${name}): list the suite's files after SOURCES")
  endif()
  twintick_variants(known)
  foreach(variant IN LISTS arg_VARIANTS)
    if(NOT variant IN_LIST known)
      list(REMOVE_ITEM known native)
      list(JOIN known ", " choices)
      message(FATAL_ERROR "twintick_add_suite(${name}): '${variant}' is no variant; "
                          "choose from ${choices}")
    endif()
  endforeach()

  set(target bench_${name})
  _twintick_add_program(${target} ${name} ${TWINTICK_VARIANT} "${arg_SOURCES}" "${arg_LINK}")
  if(EMSCRIPTEN AND arg_VARIANTS AND NOT TWINTICK_VARIANT IN_LIST arg_VARIANTS)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  twintick_record_suite(${target} ${name} "${arg_VARIANTS}")
endfunction()

# The twintick command finds a project's suites through these files.
function(twintick_record_suite target name variants)
  _twintick_identity_stem(${target} stem)
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/twintick-suites/$<CONFIG>/${name}"
       CONTENT "${target}\n$<TARGET_FILE:${target}>\n${stem}.txt\n${variants}\n")
endfunction()

# The library that a suite's program links.
function(twintick_harness out)
  if(NOT TARGET twintick_standalone OR (DEFINED TWINTICK_FRONT_END AND NOT TWINTICK_FRONT_END))
    set(${out} twintick_runner PARENT_SCOPE)
  else()
    set(${out} twintick_standalone PARENT_SCOPE)
  endif()
endfunction()

# `variant` is the tree's own, or one that shares its objects.
function(_twintick_add_program target name variant sources libraries)
  add_executable(${target} ${sources})
  target_compile_features(${target} PRIVATE cxx_std_17)
  twintick_harness(harness)
  # Our headers come first, so that <benchmark/benchmark.h> is found before any that a library leads
  # to. Our code comes last, so that a library's `main` is found before ours.
  target_link_libraries(${target} PRIVATE twintick_gbench ${libraries} ${harness} twintick_variant)
  twintick_make_suite(${target} ${name} ${variant})
endfunction()

# Fits out an executable that links the harness. It may be one of any folder.
function(twintick_make_suite target name variant)
  set_property(TARGET ${target} PROPERTY TWINTICK_SUITE ${name})
  if(TWINTICK_BARE)
    return()
  endif()
  _twintick_identify_suite(${target} ${name})
  if(EMSCRIPTEN)
    twintick_variant_setting(${variant} link link_flags)
    target_link_options(${target} PRIVATE ${link_flags})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}.${variant} SUFFIX .js)
  else()
    _twintick_make_portable(${target})
  endif()
endfunction()

# Fits out an executable, of any folder, that the twintick command times as a whole.
function(twintick_make_program target name)
  if(EMSCRIPTEN)
    if(NOT TARGET twintick::probe)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/twintick-config.cmake")
      add_library(twintick::probe INTERFACE IMPORTED GLOBAL)
      target_link_libraries(twintick::probe INTERFACE twintick_probe)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES twintick::probe)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}.${TWINTICK_VARIANT} SUFFIX .js)
  else()
    twintick_find_libraries_beside(${target})
  endif()
  twintick_record_suite(${target} ${name} "")
endfunction()

function(_twintick_identity_stem target out)
  set(${out} "${CMAKE_CURRENT_BINARY_DIR}/${target}.identity-$<CONFIG>" PARENT_SCOPE)
endfunction()

function(_twintick_generate_flags target file)
  get_target_property(folder ${target} SOURCE_DIR)
  get_directory_property(command_line DIRECTORY "${folder}" DEFINITION CMAKE_CXX_FLAGS)
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" upper)
    get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_CXX_FLAGS_${upper})
    string(REPLACE ">" "$<ANGLE-R>" flags "${flags}")
    string(APPEND command_line " $<$<CONFIG:${config}>:${flags}>")
  endforeach()
  set(lto "$<$<BOOL:$<TARGET_PROPERTY:${target},INTERPROCEDURAL_OPTIMIZATION>>:-flto>")
  file(GENERATE OUTPUT "${file}"
       CONTENT "${command_line} ${lto} $<JOIN:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>, >"
       CONDITION "$<COMPILE_LANGUAGE:CXX>" TARGET ${target})
endfunction()

# Adds a source with the suite's name and its compiler flags, which reports show. The flags are only
# known once the whole project is configured, so a script writes the source during the build.
function(_twintick_identify_suite target name)
  _twintick_identity_stem(${target} stem)
  # The twintick command adapts a project's flags afterwards, and so writes them itself.
  if(NOT TWINTICK_COMMAND)
    _twintick_generate_flags(${target} "${stem}.txt")
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_identity.cmake")
  add_custom_command(OUTPUT "${stem}.cpp" DEPENDS "${stem}.txt" "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DSTEM=${stem}" -P "${script}")
  get_target_property(folder ${target} BINARY_DIR)
  if(NOT folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE ITEMS "")
      string(REPLACE "$<CONFIG>" "${config}" source "${stem}.cpp")
      set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    endforeach()
    # A command runs only for a target of the folder that has added it.
    add_custom_target(${target}.identity DEPENDS "${stem}.cpp")
    add_dependencies(${target} ${target}.identity)
  endif()
  # First, since it has the initialiser that must precede the suite's, and macOS runs them in the
  # order of the link, whatever their priority.
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set_property(TARGET ${target} PROPERTY SOURCES "${stem}.cpp" ${sources})
endfunction()

# The flags that link the C++ runtime statically, if it is there: Fedora and RHEL package it apart.
function(_twintick_static_runtime out)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++ -static-libgcc)
  check_cxx_source_compiles("int main() {}" TWINTICK_HAS_STATIC_RUNTIME)
  set(${out} "" PARENT_SCOPE)
  if(TWINTICK_HAS_STATIC_RUNTIME)
    set(${out} ${CMAKE_REQUIRED_LINK_OPTIONS} PARENT_SCOPE)
  endif()
endfunction()

function(twintick_find_libraries_beside target)
  if(APPLE)
    set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "@loader_path")
  else()
    set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "$ORIGIN")
    set_property(TARGET ${target} PROPERTY BUILD_RPATH_USE_ORIGIN ON)
  endif()
endfunction()

# A bundle's program brings its C++ runtime along, and finds its shared libraries beside itself.
function(_twintick_make_portable target)
  if(NOT APPLE)
    _twintick_static_runtime(flags)
    target_link_options(${target} PRIVATE ${flags})
  endif()
  twintick_find_libraries_beside(${target})
endfunction()
