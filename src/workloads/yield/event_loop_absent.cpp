#include "workloads/yield/event_loop.h"

namespace twintick::workloads::yield {

void yield_to_event_loop(State& state, Turn /*turn*/) {
  state.skip("a native program has no JavaScript event loop");
}

}  // namespace twintick::workloads::yield
