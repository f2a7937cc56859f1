#include "core/explain/advice.h"
#include "core/explain/flame.h"
#include "core/report/formats/derived_json.h"
#include "core/report/sections/explanation.h"
#include "model/profile_fields.h"
#include "text/format.h"

// portable/explanation.js describes the view.

namespace twintick::report {
namespace {

using model::json_array;
using model::JsonArray;
using model::JsonObject;

JsonObject part_json(const Section& section) {
  const auto below = [](const Item& item) { return json_array(item.below); };
  return text_table_json(section)
      .add("below", json_array(section.items, below))
      .add("listings", !section.tables.empty() && section.tables.front().keys == 0);
}

/// Percentages are of `whole_ns`. A gap is less than its flame, which lacks the rows that narrow
/// it.
JsonObject flame_json(const std::string& title, const explain::Flame& flame, double whole_ns) {
  const auto box_json = [&](const explain::Box& box) {
    const bool calls = box.own_ns < box.ns * (1 - 1e-9);
    const std::string own = calls ? text::format("; {} in itself", time_text(box.own_ns)) : "";
    return JsonObject()
        .add("name", box.name)
        .add("origin", model::encode(box.origin))
        .add("depth", box.depth)
        .add("start", box.start_ns / flame.ns)
        .add("share", box.ns / flame.ns)
        .add("text",
             text::format("{}, {}{}", time_text(box.ns), percent_text(box.ns / whole_ns), own));
  };
  return JsonObject()
      .add("title", text::format("{}: {}", title, time_text(flame.ns)))
      .add("boxes", json_array(flame.boxes, box_json));
}

JsonObject explanation_view(const explain::Explanation& explanation) {
  JsonArray flames;
  for (const explain::ProfiledColumn& column : explanation.columns) {
    if (column.profile != nullptr) {
      flames.add(flame_json(column.name, flame_of(explanation, column), column.ns));
    }
  }
  for (const explain::Gap& gap : explanation.gaps) {
    if (gap.ns > 0 && (!gap.alike || &gap == explanation.gaps.data())) {
      flames.add(flame_json(text::format("The difference, where {} takes longer than {}",
                                         explanation.columns[gap.slow.column].name,
                                         explanation.columns[gap.fast.column].name),
                            flame_of(explanation, gap), gap.ns));
    }
  }
  return JsonObject()
      .add("benchmark", explanation.benchmark->name)
      .add("sections", json_array(explanation_sections(explanation), part_json))
      .add("flames", flames);
}

JsonObject gap_json(const explain::Explanation& explanation, const explain::Gap& gap) {
  const auto finding_json = [&](const explain::Finding& finding) {
    const auto name = [&](std::size_t row) { return explanation.rows[row].name; };
    return JsonObject()
        .add("cause", model::encode(finding.cause))
        .add("share", finding.share)
        .add("functions", json_array(finding.rows, name))
        .add("evidence", finding.evidence)
        .add("remedy", advice_for(explanation, gap, finding).remedy);
  };
  return JsonObject()
      .add("benchmark", explanation.benchmark->name)
      .add("slow", explanation.columns[gap.slow.column].name)
      .add("fast", explanation.columns[gap.fast.column].name)
      .add("ratio", gap.ratio.value)
      .add("gap_ns", gap.ns)
      .add("causes", json_array(gap.findings, finding_json));
}

}  // namespace

JsonArray explanation_views(const analysis::Analysis& analysis) {
  return json_array(explain::explain(analysis), explanation_view);
}

JsonArray explanations_json(const analysis::Analysis& analysis) {
  JsonArray gaps(model::Layout::LinePerEntry);
  for (const explain::Explanation& explanation : explain::explain(analysis)) {
    for (const explain::Gap& gap : explanation.gaps) {
      gaps.add(gap_json(explanation, gap));
    }
  }
  return gaps;
}

}  // namespace twintick::report
