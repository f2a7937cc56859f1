#include "workloads/yield/jspi.h"

namespace twintick::workloads::yield {

void call_suspendably(State& state, const std::function<void(State&)>& /*benchmark*/) {
  await_promises(state);
}

void await_promises(State& state) {
  state.skip("JavaScript Promise Integration exists only under wasm, in the JSPI variant");
}

}  // namespace twintick::workloads::yield
