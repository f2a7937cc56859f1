#pragma once

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// Fills in `overall`, from finished ratios or changes.
void add_overall(Analysis& analysis);

}  // namespace twintick::analysis
