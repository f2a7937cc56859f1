#pragma once

#include "core/explain/explanation.h"

namespace twintick::explain {

/// The causes that the profiles show for a gap, each with a fair part of it.
std::vector<Finding> find_causes(const Explanation& explanation, const Gap& gap);

}  // namespace twintick::explain
