#pragma once

#include "core/options/invocation.h"
#include "model/results.h"

namespace twintick::options {

/// Gives saved results the benchmarks, targets, margin and policy that `report` was asked for.
/// Throws model::InputError.
void cut(model::Results& results, const Invocation& invocation);

}  // namespace twintick::options
