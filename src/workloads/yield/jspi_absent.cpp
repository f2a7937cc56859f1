#include "workloads/yield/jspi.h"

namespace twintick::workloads::yield {

void await_promises(State& state) {
  state.skip("JavaScript Promise Integration exists only under wasm, in the JSPI variant");
}

}  // namespace twintick::workloads::yield
