#include "workloads/yield/event_loop.h"

namespace twintick::workloads::yield {

std::string why_no_turn(Turn /*turn*/) {
  return "a native program has no JavaScript event loop";
}

void yield_to_event_loop(State& state, Turn turn) {
  state.skip(why_no_turn(turn));
}

}  // namespace twintick::workloads::yield
