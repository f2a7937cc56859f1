#pragma once

#include <vector>

#include "model/plan.h"
#include "model/results.h"

namespace twintick::session {

/// Adds what is asked to the policy of these benchmarks. Throws model::InputError for a bad
/// pattern, also if there are none.
void extend_policy(model::Policy& policy, const model::PolicyRequest& request,
                   const std::vector<model::Benchmark>& benchmarks);

/// The same for a comparison that has been measured.
void extend_saved_policy(model::Results& results, model::PolicyRequest request);

/// Has a new comparison collect the figures that its gate checks.
void collect_checked_figures(model::Plan& plan);

}  // namespace twintick::session
