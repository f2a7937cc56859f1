#include "workloads/ffi/boundaries.h"

namespace twintick::workloads::ffi {

void time_shared_library(State& state) {
  state.skip("native only: a wasm suite is one module, without shared libraries");
}

void time_libffi(State& state) {
  state.skip("native only: wasm cannot assemble a call at run time");
}

}  // namespace twintick::workloads::ffi
