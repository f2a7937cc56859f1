#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {

Outcome run_fibers(State& state, const Load& /*load*/) {
  state.skip(
      "under wasm, fibers exist only in the Asyncify and JSPI variants, which have one "
      "processor; use one, or use coroutines");
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
