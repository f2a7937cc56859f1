#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {

const char* const why_no_fibers =
    "under wasm, fibers exist only in the Asyncify and JSPI variants, which have one "
    "processor; use one, or use coroutines";

Outcome run_fibers(State& state, const Load& /*load*/) {
  state.skip(why_no_fibers);
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
