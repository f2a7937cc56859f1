#include "core/report/formats/derived_json.h"

#include <set>

#include "core/analysis/verdicts.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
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
  JsonObject times;
  for (const auto& [name, ns] : analysis::statistics) {
    times.add(name, summary.*ns);
  }
  return times;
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

std::string field_name(const figures::Reading& reading, const Scale& scale) {
  if (!reading.figure->name.empty()) {
    return std::string(reading.figure->name);
  }
  const std::string unit = scaled(reading, scale).unit;
  return "counter:" + reading.name + (unit.empty() ? "" : " (" + unit + ")");
}

JsonObject readings_json(const analysis::Cell& cell) {
  JsonObject readings;
  std::set<std::string> keys;
  for (const auto& reading : cell.readings) {
    if (const auto [key, added] = keys.insert(valid_utf8(field_name(*reading, {}))); added) {
      readings.add(*key, reading->value);
    }
  }
  return readings;
}

JsonObject outcome_json(const analysis::Cell& cell) {
  return JsonObject()
      .add("benchmark", cell.measurement->benchmark)
      .add("target", cell.measurement->target)
      .add("status", name_of(cell.status))
      .add("message", cell.message);
}

model::JsonArray statements_json(const Section& section) {
  return model::json_array(section.items, [](const Item& item) { return item.text; });
}

JsonObject text_table_json(const Section& section) {
  const Table table = section.tables.empty() ? Table{} : section.tables.front();
  const auto heading = [](const Column& column) {
    return JsonObject().add("title", column.title).add("numeric", column.align == Align::Right);
  };
  return JsonObject()
      .add("title", section.title)
      .add("columns", model::json_array(table.columns, heading))
      .add("rows",
           model::json_array(table.rows, [](const Row& row) { return model::json_array(row); }))
      .add("notes", statements_json(section));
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
