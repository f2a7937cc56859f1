#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {

Outcome run_os_threads(State& state, const Load& /*load*/) {
  state.skip(
      "OS threads must be bound to cores, and their sched_yield must switch, which under wasm it "
      "does not; run natively on Linux");
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
