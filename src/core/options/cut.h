#pragma once

#include "core/options/invocation.h"
#include "model/results.h"

namespace twintick::options {

/// Gives saved results the benchmarks, targets, margin and policy that `report` was asked for.
/// Throws model::InputError.
void cut(model::Results& results, const Invocation& invocation);

/// Two separate runs as the comparison that `compare` was asked for. Throws model::InputError.
model::Results compare_runs(report::NamedResults old_run, report::NamedResults new_run,
                            const Invocation& invocation, bool both_saved);

}  // namespace twintick::options
