#pragma once

#include <vector>

#include "core/options/invocation.h"
#include "model/protocol/messages.h"
#include "model/results.h"

namespace twintick::standalone {

struct Measured {
  model::Results results;
  std::vector<protocol::Listed> selected;
};

/// Carries out the plan with no driver. The first round runs in this process, where a debugger or
/// a profiler sees it; each later one in a fresh copy, with the same command line.
Measured measure_standalone(const options::Invocation& invocation);

}  // namespace twintick::standalone
