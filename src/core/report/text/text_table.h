#pragma once

#include "core/report/sections/sections.h"
#include "model/json_text.h"

namespace twintick::report {

/// A section with at most one table, as `TextTable` of portable/view.js.
model::JsonObject text_table_json(const Section& section);

}  // namespace twintick::report
