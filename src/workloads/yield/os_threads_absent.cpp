#include "workloads/yield/kinds.h"

namespace twintick::workloads::yield {

const char* const why_no_os_threads =
    "OS threads must be bound to cores, and their sched_yield must switch, which under wasm it "
    "does not; run natively on Linux";

Outcome run_os_threads(State& state, const Load& /*load*/) {
  state.skip(why_no_os_threads);
  return std::nullopt;
}

}  // namespace twintick::workloads::yield
