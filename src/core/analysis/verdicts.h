#pragma once

#include <string_view>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// The rounds of one run share the machine's state, so no test on them can see how far two whole
/// runs differ. Between separate runs a change must exceed the margin by this factor as well.
inline constexpr double drift_allowance = 1.25;
inline constexpr double unpaired_level = 0.01;

std::string_view name_of(Verdict verdict);

/// Fills in `changes`, from finished cells.
void add_verdicts(Analysis& analysis, const model::Comparison& comparison);

/// With each cell of a comparison cut to the rounds that gave its verdict.
Analysis as_judged(Analysis analysis);

/// Cuts a comparison's own results in that way, for use without it. Gives whether any round went.
bool keep_judged_rounds(model::Results& results);

}  // namespace twintick::analysis
