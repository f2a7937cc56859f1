# Finds Emscripten and checks its version: cmake --toolchain emsdk-toolchain.cmake.
# Looks at -DEMSCRIPTEN_ROOT (the folder that holds emcc.py), then $EMSDK, then PATH.

if(NOT EMSCRIPTEN_ROOT)
  find_program(TWINTICK_EMCC emcc HINTS "$ENV{EMSDK}/upstream/emscripten" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT TWINTICK_EMCC)
    message(FATAL_ERROR "Emscripten: emcc is not on PATH; activate an emsdk of version 4 or later, "
                        "or use `npm run build`, which sets one up")
  endif()
  get_filename_component(emscripten_bin "${TWINTICK_EMCC}" DIRECTORY)
  execute_process(COMMAND "${emscripten_bin}/em-config" EMSCRIPTEN_ROOT
                  OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(EMSCRIPTEN_ROOT "${emscripten_root}" CACHE PATH "The folder that holds emcc.py" FORCE)
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EMSCRIPTEN_ROOT)

if(NOT EXISTS "${EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake")
  message(FATAL_ERROR "Emscripten: '${EMSCRIPTEN_ROOT}' is not its folder; "
                      "set EMSCRIPTEN_ROOT to the one that holds emcc.py")
endif()
include("${EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake")

if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "Emscripten: version ${EMSCRIPTEN_VERSION} is too old; install 4 or later")
endif()
