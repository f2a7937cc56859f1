#pragma once

#include "core/explain/explanation.h"

namespace twintick::explain {

/// Gives a gap the causes that the profiles show, each with a fair part of it, and what they leave.
void find_causes(const Explanation& explanation, Gap& gap);

}  // namespace twintick::explain
