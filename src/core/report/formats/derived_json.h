#pragma once

#include "core/analysis/analysis.h"
#include "model/json_text.h"

// The figures that the results file and the page's view have in common.

namespace twintick::report {

inline constexpr model::Layout lines = model::Layout::LinePerEntry;

model::JsonObject ratio_json(const analysis::Ratio& ratio);
/// The time of a summary, and the figures of its batches.
model::JsonObject times_json(const analysis::Summary& summary);
model::JsonText pauses_json(const analysis::Summary& summary);
/// Without its ratio and warnings.
model::JsonObject change_json(const analysis::Analysis& analysis, const analysis::Change& change);
model::JsonObject mean_json(const analysis::Analysis& analysis, std::size_t sides);

}  // namespace twintick::report
