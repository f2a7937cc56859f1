#pragma once

#include <cstddef>
#include <string>

#include "core/analysis/analysis.h"

// What only the results of several runs, side by side, can show.

namespace twintick::analysis {

/// The label of the target's run, or else the run's own name. Empty unless runs were joined.
const std::string& machine_of(const model::Target& target);

/// Gives cells their `machine_ratio`, and warns where a run measured other code or data than that
/// of the baseline.
void relate_joined_runs(Analysis& analysis);

}  // namespace twintick::analysis
