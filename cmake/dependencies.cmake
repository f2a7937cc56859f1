# Finds each third-party library: on CMAKE_PREFIX_PATH, then in TWINTICK_LIBRARY_PREFIX, then on the
# system, then in the prefix that `npm start` leaves in twintick's cache.

if(NOT "$ENV{TWINTICK_CACHE}" STREQUAL "")
  set(cache_folder "$ENV{TWINTICK_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(cache_folder "$ENV{XDG_CACHE_HOME}/twintick")
elseif(CMAKE_HOST_APPLE)
  set(cache_folder "$ENV{HOME}/Library/Caches/twintick")
else()
  set(cache_folder "$ENV{HOME}/.cache/twintick")
endif()
file(GLOB cached_prefixes "${cache_folder}/toolchain/libraries-*/prefix")
# Emscripten's toolchain file drops the host's prefixes, where header-only libraries are.
set(fallback_folders /usr/local /usr /opt/homebrew ${cached_prefixes})
list(TRANSFORM fallback_folders APPEND /include)
list(TRANSFORM TWINTICK_LIBRARY_PREFIX APPEND /include OUTPUT_VARIABLE hinted_folders)
set(missing_debian "")
set(missing_conda "")

# Makes the interface target twintick_NAME. It exposes links to the library's own ENTRIES rather than
# the folder they are in, whose other headers are the host's and would break a wasm build.
function(twintick_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OPTIONAL "HEADER;LIBRARY;DEBIAN;CONDA" ENTRIES)
  string(TOUPPER "TWINTICK_${name}" setting)
  find_path(${setting}_INCLUDE_DIR ${arg_HEADER}
            HINTS ${hinted_folders} PATHS ${fallback_folders}
            PATH_SUFFIXES ffi NO_CMAKE_FIND_ROOT_PATH)
  set(include_dir "${${setting}_INCLUDE_DIR}")
  set(library "")
  if(arg_LIBRARY)
    # The archive comes first, so that a bundle runs where the library is not installed.
    get_filename_component(prefix "${include_dir}" DIRECTORY)
    find_library(${setting}_LIBRARY NAMES lib${arg_LIBRARY}.a ${arg_LIBRARY} NAMES_PER_DIR
                 HINTS "${prefix}/lib")
    set(library "${${setting}_LIBRARY}")
  endif()
  if(NOT include_dir OR (arg_LIBRARY AND NOT library))
    if(NOT arg_OPTIONAL)
      set(missing_debian "${missing_debian} ${arg_DEBIAN}" PARENT_SCOPE)
      set(missing_conda "${missing_conda} ${arg_CONDA}" PARENT_SCOPE)
    endif()
    return()
  endif()

  set(exposed "${PROJECT_BINARY_DIR}/third_party/${name}")
  file(MAKE_DIRECTORY "${exposed}")
  foreach(entry IN LISTS arg_ENTRIES)
    file(GLOB matches RELATIVE "${include_dir}" "${include_dir}/${entry}")
    foreach(match IN LISTS matches)
      file(CREATE_LINK "${include_dir}/${match}" "${exposed}/${match}" SYMBOLIC)
    endforeach()
  endforeach()
  add_library(twintick_${name} INTERFACE)
  target_include_directories(twintick_${name} SYSTEM INTERFACE "$<BUILD_INTERFACE:${exposed}>")
  target_link_libraries(twintick_${name} INTERFACE ${library})
endfunction()

twintick_dependency(rapidjson HEADER rapidjson/reader.h ENTRIES rapidjson
                    DEBIAN rapidjson-dev CONDA rapidjson)
if(TWINTICK_HAS_CORE)
  twintick_dependency(fmt HEADER fmt/format.h ENTRIES fmt DEBIAN libfmt-dev CONDA fmt)
  twintick_dependency(cli11 HEADER CLI/CLI.hpp ENTRIES CLI DEBIAN libcli11-dev CONDA cli11)
  twintick_dependency(doctest OPTIONAL HEADER doctest/doctest.h ENTRIES doctest)
endif()
if(TWINTICK_BUILD_SUITES AND NOT EMSCRIPTEN AND "yield" IN_LIST TWINTICK_WORKLOADS)
  twintick_dependency(boost_context HEADER boost/context/fiber.hpp ENTRIES boost
                      LIBRARY boost_context DEBIAN libboost-context-dev CONDA libboost-devel)
endif()
if(TWINTICK_BUILD_SUITES AND NOT EMSCRIPTEN AND "ffi" IN_LIST TWINTICK_WORKLOADS)
  twintick_dependency(libffi HEADER ffi.h ENTRIES "ffi*.h" LIBRARY ffi
                      DEBIAN libffi-dev CONDA libffi)
endif()

if(missing_debian)
  message(FATAL_ERROR
    "twintick needs C++ libraries that were not found. Install them in one of these ways:\n"
    "  Debian, Ubuntu: apt-get install${missing_debian}\n"
    "  conda: conda install -c conda-forge${missing_conda}, then -DCMAKE_PREFIX_PATH=$CONDA_PREFIX\n")
endif()
