#pragma once

#include "core/analysis/complexity.h"
#include "core/report/sections/sections.h"
#include "model/json_text.h"

// The curves that `Complexity` asks for, in each kind of report.

namespace twintick::report {

Section complexity_section(const analysis::Analysis& analysis);
/// As `Complexity` in portable/view.js.
model::JsonArray complexity_json(const analysis::Analysis& analysis);

}  // namespace twintick::report
