#pragma once

#include "core/report/sections/sections.h"
#include "model/json_text.h"

// What several formats have in common.

namespace twintick::report {

inline constexpr model::Layout lines = model::Layout::LinePerEntry;

model::JsonObject ratio_json(const analysis::Ratio& ratio);
/// The time of a summary, and the figures of its batches.
model::JsonObject times_json(const analysis::Summary& summary);
model::JsonText pauses_json(const analysis::Summary& summary);
/// The CSV column and the key of a reading, with its unit in that scale.
std::string field_name(const figures::Reading& reading, const Scale& scale);
model::JsonObject readings_json(const analysis::Cell& cell);
/// The benchmark and the target of a cell that was measured, and its status.
model::JsonObject outcome_json(const analysis::Cell& cell);
model::JsonArray statements_json(const Section& section);
/// A section with at most one table, as `TextTable` of portable/view.js.
model::JsonObject text_table_json(const Section& section);
/// Without its ratio and warnings.
model::JsonObject change_json(const analysis::Analysis& analysis, const analysis::Change& change);
model::JsonObject mean_json(const analysis::Analysis& analysis, std::size_t sides);

}  // namespace twintick::report
