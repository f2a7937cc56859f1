#pragma once

#include <functional>

#include "model/plan.h"
#include "protocol/messages.h"

namespace twintick::schedule {

using Selector = std::function<bool(const protocol::Listed&)>;

/// Tells which benchmarks a plan includes. Throws model::InputError for a bad filter.
Selector make_selector(const model::Plan& plan);

}  // namespace twintick::schedule
