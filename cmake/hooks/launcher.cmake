# Sends each command that scans, compiles or links through the script that adapts its flags, which
# shell/builders/cmake/project-flags.js writes. The project's own launchers come after it.

function(_twintick_add_launchers)
  set(launcher sh twintick-launcher.sh)
  # <LANG>_COMPILER_LAUNCHER would miss the scan for modules.
  list(JOIN launcher " " compile)
  twintick_targets_below("${CMAKE_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    get_property(own TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE "${compile} <LANGUAGE> ${own}")
    get_target_property(type ${target} TYPE)
    # Under wasm a shared library is only a join of its objects.
    if(NOT EMSCRIPTEN OR type MATCHES "^EXECUTABLE$")
      foreach(property IN ITEMS C_LINKER CXX_LINKER)
        get_property(own TARGET ${target} PROPERTY ${property}_LAUNCHER)
        set_property(TARGET ${target} PROPERTY ${property}_LAUNCHER ${launcher} ${property} ${own})
      endforeach()
    endif()
  endforeach()
  # For the targets that CMake makes by itself for imported modules.
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "${compile} <LANGUAGE>")
endfunction()

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  # Twice, to come after the calls that the project defers.
  cmake_language(DEFER CALL cmake_language DEFER CALL _twintick_add_launchers)
endif()
