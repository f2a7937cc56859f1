# The twintick command includes this before each project() under wasm, where Emscripten's toolchain
# stays. The user's follows it, and one that the project sets for itself is for native builds.

if(NOT DEFINED PROJECT_NAME)
  get_filename_component(CMAKE_TOOLCHAIN_FILE "${CMAKE_CURRENT_LIST_DIR}/../../emsdk-toolchain.cmake"
                         ABSOLUTE)
  if(TWINTICK_OWN_CMAKE_TOOLCHAIN_FILE)
    file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/twintick-toolchain.cmake" @ONLY CONTENT
         "include([[@CMAKE_TOOLCHAIN_FILE@]])\ninclude([[@TWINTICK_OWN_CMAKE_TOOLCHAIN_FILE@]])\n")
    set(CMAKE_TOOLCHAIN_FILE "${CMAKE_BINARY_DIR}/twintick-toolchain.cmake")
  endif()
endif()
foreach(twintick_file IN LISTS TWINTICK_OWN_CMAKE_PROJECT_INCLUDE_BEFORE)
  include("${twintick_file}")
endforeach()
