#include "workloads/ffi/boundaries.h"

#include <ffi.h>

#include <array>

#include "workloads/ffi/callees.h"
#include "workloads/ffi/native/shared_callee.h"

namespace twintick::workloads::ffi {
namespace {

constexpr const char* no_javascript = "a native program has no JavaScript; run it under wasm";

}  // namespace

const char* const why_no_shared_library = "";
const char* const why_no_libffi = "";

void time_shared_library(State& state) {
  time_calls(state, [](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return twintick_shared_accumulate(a, b, c);
  });
}

void time_libffi(State& state) {
  std::array<ffi_type*, 3> types{&ffi_type_uint32, &ffi_type_uint32, &ffi_type_uint32};
  ffi_cif signature;
  if (ffi_prep_cif(&signature, FFI_DEFAULT_ABI, types.size(), &ffi_type_uint32, types.data()) !=
      FFI_OK) {
    state.fail("libffi refused a signature of three 32-bit integers");
    return;
  }
  time_calls(state, [&signature](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::array<void*, 3> arguments{&a, &b, &c};
    ffi_arg result = 0;
    ffi_call(&signature, FFI_FN(accumulate), &result, arguments.data());
    return static_cast<std::uint32_t>(result);
  });
}

void time_js_import(State& state, Counting /*counting*/) {
  state.skip(no_javascript);
}

void time_to_js(State& state, ToJs /*call*/) {
  state.skip(no_javascript);
}

void time_from_js(State& state, FromJs /*call*/) {
  state.skip(no_javascript);
}

}  // namespace twintick::workloads::ffi
