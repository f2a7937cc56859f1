#pragma once

#include <vector>

#include "core/explain/explanation.h"
#include "core/report/sections/sections.h"
#include "model/json_text.h"

namespace twintick::report {

/// With `--asm` the code; the tables of functions and of lines; and the causes.
std::vector<Section> explanation_sections(const explain::Explanation& explanation);
/// Of a benchmark in JavaScript: how a call divides between the script, wasm and what lies between.
Section layers_section(const explain::Explanation& explanation);
/// Those of all benchmarks; none without profiles.
std::vector<Section> explanation_sections(const analysis::Analysis& analysis);

/// For the page: those sections, and the flame graphs.
model::JsonArray explanation_views(const analysis::Analysis& analysis);
/// For `derived` in a results file.
model::JsonArray explanations_json(const analysis::Analysis& analysis);

/// "38%"; "0%" for what rounds to nothing from below.
std::string percent_text(double share);

}  // namespace twintick::report
