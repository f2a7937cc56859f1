#pragma once

#include "core/analysis/analysis.h"
#include "model/json_text.h"

namespace twintick::report {

/// `Footprints` of portable/view.js.
model::JsonObject footprints_json(const analysis::Analysis& analysis);

}  // namespace twintick::report
