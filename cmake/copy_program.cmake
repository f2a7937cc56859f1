# cmake -DPROGRAM=file -DDESTINATION=folder [-DSEARCH=folders] -P copy_program.cmake
# Copies a native program to DESTINATION/program, and beside it the shared libraries that it needs
# and that are not the system's.
cmake_minimum_required(VERSION 3.22...4.4)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" DIRECTORIES ${SEARCH}
     RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR unresolved
     CONFLICTING_DEPENDENCIES_PREFIX conflicts
     PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so)"
     POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/" "^/System/")
if(unresolved)
  message(FATAL_ERROR "cannot find ${unresolved}; name its folder with -L")
endif()
file(COPY_FILE "${PROGRAM}" "${DESTINATION}/program")
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  file(COPY_FILE "${library}" "${DESTINATION}/${name}")
endforeach()
