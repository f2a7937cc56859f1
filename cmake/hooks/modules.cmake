# From CMake 3.28 on, C++20 sources are scanned for modules, by a tool that many a Clang comes without,
# and their objects cannot be shared. So only targets that have or link a module are scanned.

if(CMAKE_VERSION VERSION_LESS 3.28)
  return()
endif()
# For the project's checks.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include_guard(GLOBAL)
cmake_policy(VERSION 3.22)

function(_twintick_scan_only_for_modules)
  twintick_targets_below("${CMAKE_SOURCE_DIR}" targets)
  set(with_modules "")
  foreach(target IN LISTS targets)
    get_property(sets TARGET ${target} PROPERTY CXX_MODULE_SETS)
    get_property(standard TARGET ${target} PROPERTY CXX_MODULE_STD)
    if(sets OR standard)
      list(APPEND with_modules ${target})
    endif()
  endforeach()
  foreach(target IN LISTS targets)
    set_property(TARGET ${target} PROPERTY CXX_SCAN_FOR_MODULES OFF)
    if(with_modules)
      twintick_linked_targets(${target} linked)
    endif()
    foreach(each IN LISTS with_modules)
      if(each IN_LIST linked)
        set_property(TARGET ${target} PROPERTY CXX_SCAN_FOR_MODULES ON)
      endif()
    endforeach()
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _twintick_scan_only_for_modules)
