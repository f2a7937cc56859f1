# What twintick's own folders declare their targets with.

# Designated initialisers leave members to their defaults on purpose. g++ 12 finds overlaps that do
# not exist in std::string's own code.
set(TWINTICK_WARNINGS -Wall -Wextra -Wno-missing-field-initializers
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

option(TWINTICK_UNITY "Compile each of twintick's libraries as one unit" ON)

# The standard headers cost more to compile than most of the files that include them.
function(twintick_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TWINTICK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# twintick_library(NAME [FAST] SOURCES file... [LINK target...]) makes the static library
# twintick_NAME. Without FAST it is optimised for size and compiled as one unit, which builds,
# links and loads sooner.
function(twintick_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAST" "" "SOURCES;LINK")
  set(target twintick_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
  target_link_libraries(${target} PUBLIC twintick_variant ${arg_LINK})
  # A fused multiply-add rounds differently, and reports must be the same bytes on every target.
  target_compile_options(${target} PRIVATE ${TWINTICK_WARNINGS} -ffp-contract=off)
  if(NOT arg_FAST)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
    twintick_unite(${target})
  endif()
  set_property(GLOBAL APPEND PROPERTY TWINTICK_LIBRARIES ${target})
endfunction()

# twintick_link_script(TARGET OPTION FILE) gives every module that links TARGET a JavaScript file,
# from this tree or from the installed package. OPTION is --js-library, --pre-js or the like.
function(twintick_link_script target option file)
  get_filename_component(file "${file}" ABSOLUTE)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    target_link_options(${target} PRIVATE "${option}=${file}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${file}")
    return()
  endif()
  file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}/src" "${file}")
  target_link_options(${target} INTERFACE
    "$<BUILD_INTERFACE:${option}=${file}>"
    "$<INSTALL_INTERFACE:${option}=$<INSTALL_PREFIX>/share/twintick/${relative}>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${file}>")
  set_property(TARGET ${target} APPEND PROPERTY TWINTICK_SCRIPTS "${relative}")
endfunction()
