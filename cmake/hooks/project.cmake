# The twintick command includes this after each project() of a user's folder.

include("${CMAKE_CURRENT_LIST_DIR}/modules.cmake")
include("${twintick_DIR}/suite.cmake")
include("${twintick_DIR}/benchmark_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/downloads.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/shared_libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/programs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/launcher.cmake")

# The project's own libraries are compiled for the variant too.
twintick_variant_flags(${TWINTICK_VARIANT} twintick_compile_flags twintick_link_flags)
if(TWINTICK_BARE)
  set(twintick_compile_flags ${TWINTICK_BARE_FLAGS})
  set(twintick_link_flags ${TWINTICK_BARE_FLAGS})
endif()
add_compile_options(${twintick_compile_flags})
add_link_options(${twintick_link_flags})

# For the CMake processes that the project starts.
set(ENV{TWINTICK_STAND_IN} "${TWINTICK_STAND_IN}")
if(NOT DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
  set(ENV{CMAKE_TOOLCHAIN_FILE} "${CMAKE_CURRENT_LIST_DIR}/downloads.cmake")
endif()

if(EMSCRIPTEN)
  set(CMAKE_PROJECT_CMAKE_TRY_COMPILE_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/wasm_checks.cmake")
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_PROJECT_CMAKE_TRY_COMPILE_INCLUDE)
endif()

if(TWINTICK_ALLOW_ABSENT)
  include("${CMAKE_CURRENT_LIST_DIR}/absent_packages.cmake")
endif()
foreach(twintick_file IN LISTS TWINTICK_OWN_CMAKE_PROJECT_INCLUDE)
  include("${twintick_file}")
endforeach()
