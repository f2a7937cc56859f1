# Gives a project the stand-in where it would download Google Benchmark with ExternalProject. For a
# download at configure time, and for FetchContent, that happens in another CMake process, which reads
# this as its toolchain file. $ENV{TWINTICK_STAND_IN} is the stand-in's folder.

include_guard(GLOBAL)
# Its own guard keeps the project's include() from undoing what follows.
include(ExternalProject)

# Sets `out` to the tag or the address in a download's details, or unsets it if that is not of
# Google Benchmark.
function(twintick_benchmark_origin out name details)
  string(TOLOWER "${name}" name)
  unset(${out} PARENT_SCOPE)
  if(NOT details MATCHES "(^|;)(GIT_REPOSITORY|URL);([^;]*)")
    return()
  endif()
  set(origin "${CMAKE_MATCH_3}")
  if(origin MATCHES "google/benchmark([./]|$)" OR
     name MATCHES "^((google[-_]?|g)?benchmark|(google[-_]?|g)bench)(-populate)?$")
    if(details MATCHES "(^|;)GIT_TAG;([^;]*)")
      set(origin "${CMAKE_MATCH_2}")
    endif()
    set(${out} "${origin}" PARENT_SCOPE)
  endif()
endfunction()

function(ExternalProject_Add name)
  twintick_benchmark_origin(origin "${name}" "${ARGN}")
  # A folder outside the tree may be a cache that the user's other builds share.
  get_filename_component(tree "$ENV{TWINTICK_STAND_IN}" DIRECTORY)
  if(ARGN MATCHES "(^|;)SOURCE_DIR;(/[^;]*)")
    cmake_path(IS_PREFIX tree "${CMAKE_MATCH_2}" NORMALIZE is_ours)
    if(NOT is_ours)
      unset(origin)
    endif()
  endif()

  if(NOT DEFINED origin)
    # ${ARGN} would lose the empty arguments.
    set(arguments "")
    math(EXPR last "${ARGC} - 1")
    foreach(index RANGE ${last})
      string(APPEND arguments " [==[${ARGV${index}}]==]")
    endforeach()
    cmake_language(EVAL CODE "_ExternalProject_Add(${arguments})")
    return()
  endif()

  string(REGEX MATCHALL "(PREFIX|(SOURCE|BINARY|INSTALL)_DIR);[^;]+" folders "${ARGN}")
  string(MD5 key "${origin}")
  set(addition "${CMAKE_CURRENT_BINARY_DIR}/twintick-origin-${key}")
  file(WRITE "${addition}/origin.txt" "${origin}")
  _ExternalProject_Add(${name} ${folders}
    DOWNLOAD_COMMAND "${CMAKE_COMMAND}" -E copy_directory "$ENV{TWINTICK_STAND_IN}" "${addition}"
                     <SOURCE_DIR>
    CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
endfunction()

# The process that a later FetchContent starts refuses a toolchain file, but this variable is pasted
# into its project.
function(_twintick_follow_fetch_content variable access value)
  if(access MATCHES "MODIFIED_ACCESS$" AND NOT value)
    set(${variable} "include([==[${CMAKE_CURRENT_FUNCTION_LIST_FILE}]==])\n" PARENT_SCOPE)
  endif()
endfunction()
variable_watch(__FETCHCONTENT_CACHED_INFO _twintick_follow_fetch_content)

# CMake tries a failed download five more times, after 85 s of waiting in all, and has no setting for
# that. This variable is pasted into its script, below the list of the errors that it waits for.
function(_twintick_download_once variable access value)
  if(access MATCHES "^MODIFIED_ACCESS$")
    set(${variable} "${value}\nset(download_retry_codes \"\")" PARENT_SCOPE)
  endif()
endfunction()
variable_watch(NETRC_FILE_CODE _twintick_download_once)
