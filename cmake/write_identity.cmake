# cmake -DNAME=suite -DSTEM=path -P write_identity.cmake
# Turns the compiler flags in STEM.txt into STEM.cpp, keeping those that shape the generated code.
# Natively that source also starts the process: see src/runner/entry/process.h.

file(READ "${STEM}.txt" command_line)
string(REPLACE "SHELL:" "" command_line "${command_line}")
# Flags are quoted as for a shell. A bracket without its partner would glue a CMake list together.
string(ASCII 1 open)
string(ASCII 2 close)
string(ASCII 3 semicolon)
string(REPLACE "[" "${open}" command_line "${command_line}")
string(REPLACE "]" "${close}" command_line "${command_line}")
string(REPLACE ";" "${semicolon}" command_line "${command_line}")
separate_arguments(words UNIX_COMMAND "${command_line}")
string(REGEX REPLACE "(^|;)(-mllvm|--param);" "\\1\\2=" words "${words}")
list(FILTER words INCLUDE REGEX "^-(O|m|f|D|U|s[A-Z]|std=|-param=|pthread$)")
# Results are shared, so they name no path of this machine.
list(FILTER words EXCLUDE REGEX "[=\"']/")
list(FILTER words EXCLUDE REGEX "^-(D|U|fdiagnostics.*|fcolor.*|ffunction-sections|f.*-prefix-map.*)$")
# Of a repeated flag the last one counts, as does the last optimisation level.
list(REVERSE words)
list(REMOVE_DUPLICATES words)
set(level "")
set(kept "")
foreach(word IN LISTS words)
  if(word MATCHES "[ \t]")
    list(PREPEND kept "'${word}'")
  elseif(NOT word MATCHES "^-O")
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
string(REPLACE "${open}" "[" flags "${flags}")
string(REPLACE "${close}" "]" flags "${flags}")
string(REPLACE "${semicolon}" ";" flags "${flags}")
string(REGEX REPLACE "([\\\"?])" "\\\\\\1" flags "${flags}")
string(REPLACE "\n" " " flags "${flags}")

file(WRITE "${STEM}.cpp"
  "extern \"C\" const char twintick_suite_name[] = \"${NAME}\";\n"
  "extern \"C\" const char twintick_suite_flags[] = \"${flags}\";\n"
  "#ifndef __EMSCRIPTEN__\n"
  "extern \"C\" void twintick_prepare_process();\n"
  "__attribute__((constructor(101))) static void twintick_first() { twintick_prepare_process(); }\n"
  "#endif\n")
