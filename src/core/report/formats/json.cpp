#include "core/report/formats/derived_json.h"
#include "core/report/formats/formats.h"
#include "core/report/report.h"
#include "core/report/sections/complexity.h"
#include "core/report/sections/explanation.h"
#include "core/report/sections/remarks.h"
#include "model/results_file.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using model::JsonArray;
using model::JsonObject;
using model::JsonText;

JsonText ratio_or_null(const std::optional<analysis::Ratio>& ratio) {
  return ratio ? JsonText(ratio_json(*ratio)) : std::nullopt;
}

JsonArray ids_json(const std::vector<analysis::Warning>& warnings) {
  return model::json_array(warnings, [](auto warning) { return describe(warning).id; });
}

JsonObject row_json(const analysis::Cell& cell) {
  JsonObject row = outcome_json(cell);
  if (const auto& summary = cell.summary) {
    row.add("ns", times_json(*summary))
        .add("pauses", pauses_json(*summary))
        .add("cpu_ns", summary->cpu)
        .add("cold_ns", summary->cold)
        .add("first_iteration_ns", summary->first_iteration)
        .add("bytes_per_second", summary->bytes_per_second)
        .add("items_per_second", summary->items_per_second)
        .add("ratio", ratio_or_null(cell.ratio))
        .add("warnings", ids_json(cell.warnings));
  }
  return row.add("figures", readings_json(cell));
}

void add_verdicts(JsonObject& derived, const Analysis& analysis) {
  const auto verdict_json = [&](const analysis::Change& change) {
    return change_json(analysis, change)
        .add("ratio", ratio_or_null(change.ratio))
        .add("warnings", ids_json(change.warnings));
  };
  JsonArray means(lines);
  for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
    means.add(mean_json(analysis, sides));
  }
  derived.add("verdicts", model::json_array(analysis.changes, verdict_json, lines))
      .add("geometric_means", means);
}

/// It names what these ratios divide by, so that a report of it shows them again.
JsonObject document_of(const Analysis& analysis) {
  const model::Results& results = *analysis.results;
  // No name stands for the usual baseline.
  const bool as_named = results.targets.empty() || analysis.baseline == find_baseline(results, "");
  if (as_named && analysis.relative_to == results.relative_to) {
    return model::results_document(results);
  }
  model::Results rebased = results;
  rebased.baseline = as_named ? results.baseline : results.targets[analysis.baseline].name;
  rebased.relative_to = analysis.relative_to;
  return model::results_document(rebased);
}

}  // namespace

std::string write_json(const Analysis& analysis, const Style& /*style*/) {
  const model::Results& results = *analysis.results;
  JsonArray rows(lines);
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.measurement != nullptr) {
      rows.add(row_json(cell));
    }
  }
  JsonObject derived(lines);
  derived.add("failed", analysis.failed)
      .add("baseline", results.targets.empty() ? "" : results.targets[analysis.baseline].name)
      .add("relative_to", analysis.relative_to)
      .add("rows", rows)
      .add("warnings", warnings_json(analysis));
  if (const JsonArray complexity = complexity_json(analysis); complexity.encoded() != "[]") {
    derived.add("complexity", complexity);
  }
  if (explain::has_profiles(results)) {
    derived.add("gaps", explanations_json(analysis));
  }
  if (results.comparison) {
    add_verdicts(derived, analysis);
  }
  return document_of(analysis).add("derived", derived).encoded() + '\n';
}

}  // namespace twintick::report
