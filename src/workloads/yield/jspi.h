#pragma once

#include <twintick/twintick.h>

#include <functional>

namespace twintick::workloads::yield {

/// Calls `benchmark` soon, on a stack that JavaScript Promise Integration can suspend.
void call_suspendably(State& state, const std::function<void(State&)>& benchmark);

/// One iteration: the wasm stack is suspended on a settled promise, and resumed in a microtask.
void await_promises(State& state);

}  // namespace twintick::workloads::yield
