# Included in each of a project's try_compile checks under Emscripten. All would fail once
# CMAKE_CXX_FLAGS names a processor. A check of that very flag passes it another way, and still fails.

function(_twintick_drop_processor_flags)
  foreach(variable IN ITEMS CMAKE_C_FLAGS CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
    string(REGEX REPLACE "(^| )-m((arch|tune|cpu)=[^ ]+|32|64)" "" flags "${${variable}}")
    set(${variable} "${flags}" PARENT_SCOPE)
  endforeach()
endfunction()

cmake_language(DEFER CALL _twintick_drop_processor_flags)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
