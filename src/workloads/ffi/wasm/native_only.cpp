#include "workloads/ffi/boundaries.h"

namespace twintick::workloads::ffi {

const char* const why_no_shared_library =
    "native only: a wasm suite is one module, without shared libraries";
const char* const why_no_libffi = "native only: wasm cannot assemble a call at run time";

void time_shared_library(State& state) {
  state.skip(why_no_shared_library);
}

void time_libffi(State& state) {
  state.skip(why_no_libffi);
}

}  // namespace twintick::workloads::ffi
