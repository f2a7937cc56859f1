# Settles which variant this tree builds, and gives its flags to every target below this folder.

include("${CMAKE_CURRENT_LIST_DIR}/variant_flags.cmake")

if(EMSCRIPTEN)
  twintick_variants(variants)
  list(REMOVE_ITEM variants native)
  set(default_variant plain)
else()
  set(variants native)
  set(default_variant native)
endif()
list(JOIN variants ", " variant_choices)
set(TWINTICK_VARIANT ${default_variant} CACHE STRING "One of: ${variant_choices}")
if(NOT TWINTICK_VARIANT IN_LIST variants)
  message(FATAL_ERROR "TWINTICK_VARIANT: this compiler cannot build '${TWINTICK_VARIANT}'; "
                      "choose from ${variant_choices}")
endif()

add_library(twintick_variant INTERFACE)
twintick_variant_flags(${TWINTICK_VARIANT} compile_flags link_flags)
target_compile_options(twintick_variant INTERFACE ${compile_flags})
target_link_options(twintick_variant INTERFACE ${link_flags})

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(twintick_variant INTERFACE Threads::Threads)
endif()

if(TWINTICK_SANITIZE)
  target_compile_options(twintick_variant INTERFACE
    -fsanitize=${TWINTICK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(twintick_variant INTERFACE -fsanitize=${TWINTICK_SANITIZE})
endif()

link_libraries(twintick_variant)
