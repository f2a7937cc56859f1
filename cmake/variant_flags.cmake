# Reads variants.json, where each variant is declared:
#   compile  flags that all its objects must share, a user's libraries included; the link gets them too
#   link     more flags for the link
#   objects  the variant whose objects it can link, where the two differ only in the link
#   why      a comment

function(_twintick_read_variants out)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/variants.json" json)
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

# The names of all variants.
function(twintick_variants out)
  _twintick_read_variants(json)
  string(JSON count LENGTH "${json}")
  set(names "")
  foreach(number RANGE 1 ${count})
    math(EXPR index "${number} - 1")
    string(JSON name MEMBER "${json}" ${index})
    list(APPEND names ${name})
  endforeach()
  set(${out} ${names} PARENT_SCOPE)
endfunction()

# The words of one key of a variant; none if it lacks the key.
function(twintick_variant_setting variant key out)
  _twintick_read_variants(json)
  string(JSON value ERROR_VARIABLE absent GET "${json}" "${variant}" ${key})
  string(REGEX MATCHALL "[^][\", \n]+" words "${value}")
  if(absent)
    set(words "")
  endif()
  set(${out} "${words}" PARENT_SCOPE)
endfunction()

function(twintick_variant_flags variant compile_out link_out)
  twintick_variant_setting(${variant} compile compile)
  twintick_variant_setting(${variant} link link)
  # Those that the user has turned off.
  if(TWINTICK_TURNED_OFF)
    list(REMOVE_ITEM compile ${TWINTICK_TURNED_OFF})
  endif()
  list(PREPEND link ${compile})
  if(NOT variant STREQUAL "native")
    # conda-forge has no build of the exact Binaryen that its Emscripten asks for.
    list(APPEND link -Wno-version-check)
  endif()
  set(${compile_out} "${compile}" PARENT_SCOPE)
  set(${link_out} "${link}" PARENT_SCOPE)
endfunction()
