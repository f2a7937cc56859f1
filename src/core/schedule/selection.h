#pragma once

#include <functional>

#include "model/plan.h"
#include "model/protocol/messages.h"
#include "model/results.h"

namespace twintick::schedule {

using Selector = std::function<bool(const protocol::Listed&)>;

/// Tells which benchmarks a plan includes. Throws model::InputError for a bad filter.
Selector make_selector(const model::Plan& plan);

/// Drops from saved results what the plan's filter, if it has one, leaves out.
void apply_filter(const model::Plan& plan, model::Results& results);

}  // namespace twintick::schedule
