# The flags that every object of one variant must share, a user's libraries included.
function(twintick_variant_flags variant compile_out link_out)
  # A short loop that straddles a cache line can take twice as long. Unaligned, a benchmark would
  # gain or lose that with any edit to the code that is linked before it.
  set(compile_native -falign-functions=64 -falign-loops=32)
  set(compile_plain -msimd128 -fwasm-exceptions)
  set(compile_threads -msimd128 -fwasm-exceptions -pthread)
  set(compile_jspi -msimd128 -fwasm-exceptions)
  # Binaryen's Asyncify pass cannot rewrite wasm exception handling.
  set(compile_asyncify -msimd128)
  set(link_asyncify -sASYNCIFY)
  set(link_jspi -sJSPI -Wno-experimental)

  set(link ${compile_${variant}} ${link_${variant}})
  if(NOT variant STREQUAL "native")
    # conda-forge has no build of the exact Binaryen that its Emscripten asks for.
    list(APPEND link -Wno-version-check)
  endif()
  set(${compile_out} "${compile_${variant}}" PARENT_SCOPE)
  set(${link_out} "${link}" PARENT_SCOPE)
endfunction()
