#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runner/measure/machine.h"
#include "twintick/state.h"

namespace twintick::measure {

/// Calls `function`, and describes what it throws. Under wasm the rest of the runner is compiled
/// without handlers, so this is the only place where it can catch.
std::optional<std::string> exception_from(const std::function<void(State&)>& function, State& state,
                                          const Machine& machine);

}  // namespace twintick::measure
