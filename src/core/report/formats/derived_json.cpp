#include "core/report/formats/derived_json.h"

#include "core/analysis/verdicts.h"
#include "core/report/sections/remarks.h"
#include "core/report/text/figures.h"
#include "model/results_fields.h"

namespace twintick::report {

using model::JsonObject;
using model::JsonText;

JsonObject ratio_json(const analysis::Ratio& ratio) {
  const auto& interval = ratio.interval;
  return JsonObject()
      .add("value", ratio.value)
      .add("low", interval ? JsonText(interval->low) : std::nullopt)
      .add("high", interval ? JsonText(interval->high) : std::nullopt)
      .add("paired", ratio.paired)
      .add("rounds", ratio.rounds);
}

JsonObject times_json(const analysis::Summary& summary) {
  return JsonObject()
      .add("time", summary.time)
      .add("min", summary.min)
      .add("p5", summary.p5)
      .add("p25", summary.p25)
      .add("median", summary.median)
      .add("p75", summary.p75)
      .add("p95", summary.p95)
      .add("p99", summary.p99)
      .add("max", summary.max)
      .add("mean", summary.mean);
}

JsonText pauses_json(const analysis::Summary& summary) {
  const auto& pauses = summary.pauses;
  if (!pauses) {
    return std::nullopt;
  }
  return JsonObject()
      .add("ns", pauses->ns)
      .add("share", pauses->share)
      .add("every", pauses->every)
      .add("text", pauses_text(*pauses));
}

JsonObject change_json(const analysis::Analysis& analysis, const analysis::Change& change) {
  return JsonObject()
      .add("benchmark", analysis.results->benchmarks[change.benchmark].name)
      .add("target", column_name(analysis, change.sides))
      .add("verdict", name_of(change.verdict))
      .add("message", change.message)
      .add("old_ns", change.old_ns)
      .add("new_ns", change.new_ns)
      .add("margin", change.margin)
      .add("accepted", change.accepted)
      .add("concerns", model::encode(change.concerns));
}

JsonObject mean_json(const analysis::Analysis& analysis, std::size_t sides) {
  const auto& overall = analysis.overall[sides];
  return JsonObject()
      .add("target", column_name(analysis, sides))
      .add("ratio", overall ? std::optional(overall->geometric_mean) : std::nullopt)
      .add("benchmarks", overall ? overall->benchmarks : 0)
      .add("paired", analysis.compared[sides].paired);
}

}  // namespace twintick::report
