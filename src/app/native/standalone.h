#pragma once

#include <vector>

#include "app/invocation.h"
#include "model/results.h"
#include "protocol/messages.h"

namespace twintick::app {

struct Measured {
  model::Results results;
  std::vector<protocol::Listed> selected;
};

/// Carries out the plan with no driver. The first round runs in this process, where a debugger or
/// a profiler sees it; each later one in a fresh copy, with the same command line.
Measured measure_standalone(const Invocation& invocation);

}  // namespace twintick::app
