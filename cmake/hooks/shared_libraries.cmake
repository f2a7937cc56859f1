# Makes a project's shared libraries fit for a bundle.

if(EMSCRIPTEN)
  # A suite is one module, and Emscripten 6 would make a side module of each. So each becomes one
  # object file. Unlike an archive, that is linked whole, with its static initialisers.
  set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
  set(CMAKE_SHARED_LIBRARY_SUFFIX .shared.o)
  set(CMAKE_PLATFORM_NO_VERSIONED_SONAME ON)
  set(CMAKE_SKIP_RPATH ON)
  foreach(twintick_language IN ITEMS C CXX)
    set(CMAKE_${twintick_language}_CREATE_SHARED_LIBRARY
        "<CMAKE_${twintick_language}_COMPILER> -r -o <TARGET> <OBJECTS>")
    set(CMAKE_${twintick_language}_COMPILE_OPTIONS_PIC "")
    set(CMAKE_SHARED_LIBRARY_${twintick_language}_FLAGS "")
  endforeach()
endif()

function(_twintick_adapt_shared_libraries)
  twintick_targets_below("${CMAKE_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^SHARED_LIBRARY$")
      continue()
    endif()
    if(EMSCRIPTEN)
      # What it links in private is left for the program's link.
      get_property(linked TARGET ${target} PROPERTY LINK_LIBRARIES)
      list(FILTER linked EXCLUDE REGEX "^::@")
      list(TRANSFORM linked REPLACE "^.+$" "$<LINK_ONLY:\\0>")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${linked})
    else()
      twintick_find_libraries_beside(${target})
    endif()
  endforeach()
endfunction()

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_language(DEFER CALL _twintick_adapt_shared_libraries)
endif()
