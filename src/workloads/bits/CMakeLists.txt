if(EMSCRIPTEN)
  set(platform_sources portable/test_bit.cpp wasm/simd128.cpp)
  # These kernels are written in it, whatever a build turns off for the rest.
  set_source_files_properties(wasm/simd128.cpp PROPERTIES COMPILE_OPTIONS -msimd128)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(platform_sources x86/test_bit.cpp x86/available.cpp x86/avx2.cpp x86/avx512.cpp)
  # These files alone, so that the program still runs on any x86-64 processor.
  set(avx2 -mavx2 -mbmi -mpopcnt)
  set_property(SOURCE x86/avx2.cpp PROPERTY COMPILE_OPTIONS ${avx2})
  set_property(SOURCE x86/avx512.cpp PROPERTY COMPILE_OPTIONS ${avx2} -mavx512f -mavx512bw
                                              -mavx512vbmi -mavx512vbmi2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(platform_sources portable/test_bit.cpp arm/neon.cpp)
else()
  set(platform_sources portable/test_bit.cpp portable/available.cpp)
endif()

twintick_library(bit_kernels FAST
  SOURCES bitmap.cpp plain.cpp visit.cpp portable/kernels.cpp ${platform_sources}
  LINK twintick_measure)

twintick_add_suite(bits
  SOURCES scan_benchmarks.cpp decode_benchmarks.cpp time_decode.cpp
  LINK twintick_bit_kernels ${bits_classic}
  VARIANTS plain)
twintick_unite(bench_bits)
