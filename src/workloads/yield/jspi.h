#pragma once

#include <twintick/twintick.h>

namespace twintick::workloads::yield {

/// One iteration: the wasm stack is suspended on a settled promise, and resumed in a microtask.
void await_promises(State& state);

}  // namespace twintick::workloads::yield
