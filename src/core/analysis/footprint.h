#pragma once

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// Fills in `footprints`, from cells that have their own readings, and adds the suite's to those.
/// Outside a comparison it also finds which builds are worth having.
void add_footprints(Analysis& analysis);

}  // namespace twintick::analysis
