# cmake -DNAME=suite -DSTEM=path -P write_identity.cmake
# Turns the compiler flags in STEM.txt into STEM.cpp, keeping those that shape the generated code.

file(READ "${STEM}.txt" command_line)
string(REPLACE "SHELL:" "" command_line "${command_line}")
string(REGEX MATCHALL "[^ \n]+" words "${command_line}")
list(FILTER words INCLUDE REGEX "^-(O|m|f|D|U|std=|pthread$)[^\"\\\\/]*$")
list(FILTER words EXCLUDE REGEX "^-(D|U|mllvm|fdiagnostics.*|fcolor.*|f.*-prefix-map.*)$")
# Of a repeated flag the last one counts, as does the last optimisation level.
list(REVERSE words)
list(REMOVE_DUPLICATES words)
set(level "")
set(kept "")
foreach(word IN LISTS words)
  if(NOT word MATCHES "^-O")
    list(PREPEND kept "${word}")
  elseif(NOT level)
    set(level "${word}")
  endif()
endforeach()
if(NOT level)
  set(level -O0)
endif()
list(PREPEND kept ${level})
list(JOIN kept " " flags)

file(WRITE "${STEM}.cpp"
  "extern \"C\" const char twintick_suite_name[] = \"${NAME}\";\n"
  "extern \"C\" const char twintick_suite_flags[] = \"${flags}\";\n")
