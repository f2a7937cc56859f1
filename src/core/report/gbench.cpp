#include <set>

#include "core/report/derived_json.h"
#include "core/report/formats.h"
#include "core/report/remarks.h"
#include "core/report/unicode.h"
#include "model/names.h"
#include "model/results_file.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using model::JsonArray;
using model::JsonObject;

/// Counters are keys beside the row's own, so one named `real_time` must step aside.
void add_counters(JsonObject& row, const analysis::Summary& summary) {
  static const std::set<std::string_view> reserved{"name",
                                                   "family_index",
                                                   "per_family_instance_index",
                                                   "run_name",
                                                   "run_type",
                                                   "repetitions",
                                                   "repetition_index",
                                                   "threads",
                                                   "iterations",
                                                   "real_time",
                                                   "cpu_time",
                                                   "time_unit",
                                                   "label",
                                                   "bytes_per_second",
                                                   "items_per_second",
                                                   "warnings",
                                                   "aggregate_name",
                                                   "aggregate_unit",
                                                   "error_occurred",
                                                   "error_message",
                                                   "skipped",
                                                   "skip_message",
                                                   "big_o",
                                                   "rms"};
  std::set<std::string> used;
  for (const analysis::CounterFigure& counter : summary.counters) {
    std::string key = valid_utf8(counter.name);
    if (reserved.contains(key)) {
      key.insert(0, "counter:");
    }
    while (!used.insert(key).second) {
      key += text::format(" {}", used.size());
    }
    row.add(key, counter.value);
  }
}

void add_round(JsonObject& row, const model::Round& round, const std::string& unit) {
  const analysis::Summary summary = analysis::summarise({&round, 1});
  double iterations = 0;
  for (const model::Sample& sample : round.samples) {
    iterations += static_cast<double>(sample.iterations);
  }
  row.add("iterations", iterations)
      .add("real_time", summary.median / ns_per(unit))
      .add("cpu_time", summary.cpu.value_or(summary.median) / ns_per(unit))
      .add("time_unit", unit.empty() ? "ns" : unit);
  if (summary.bytes_per_second) {
    row.add("bytes_per_second", summary.bytes_per_second);
  }
  if (summary.items_per_second) {
    row.add("items_per_second", summary.items_per_second);
  }
  add_counters(row, summary);
}

void add_rows(JsonArray& rows, const Analysis& analysis, Place place) {
  const analysis::Cell& cell = analysis.cells(place.row, place.column);
  const model::Measurement& measurement = *cell.measurement;
  // Readers take rows of one name for repetitions, so several targets need several names.
  const std::string name =
      measurement.benchmark + (analysis.cells.y_size() > 1 ? "/target:" + measurement.target : "");
  for (std::size_t i = 0; i < measurement.rounds.size(); ++i) {
    JsonObject row;
    row.add("name", name)
        .add("family_index", place.row)
        .add("per_family_instance_index", place.column)
        .add("run_name", name)
        .add("run_type", "iteration")
        .add("repetitions", measurement.rounds.size())
        .add("repetition_index", i)
        .add("threads", analysis.results->benchmarks[place.row].threads);
    add_round(row, measurement.rounds[i], analysis.results->benchmarks[place.row].unit);
    if (!measurement.label.empty()) {
      row.add("label", measurement.label);
    }
    if (!cell.warnings.empty()) {
      row.add("warnings", warning_ids(cell.warnings));
    }
    rows.add(row);
  }
}

JsonObject context_of(const Analysis& analysis) {
  const model::Results& results = *analysis.results;
  std::set<std::string> without_cpu_time;
  JsonArray left_out(lines);
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.summary && !cell.summary->cpu) {
      without_cpu_time.insert(cell.measurement->target);
    } else if (!cell.summary && cell.measurement != nullptr) {
      left_out.add(JsonObject()
                       .add("benchmark", cell.measurement->benchmark)
                       .add("target", cell.measurement->target)
                       .add("status", name_of(cell.status))
                       .add("message", cell.message));
    }
  }
  const auto target_json = [](const model::Target& target) {
    return JsonObject()
        .add("name", target.name)
        .add("environment", model::environment_json(target.environment))
        .add("provenance", model::encode(target.provenance));
  };
  JsonObject context(lines);
  context.add("date", results.created).add("executable", results.generator);
  if (!results.targets.empty() && results.targets[analysis.baseline].environment.cores) {
    context.add("num_cpus", results.targets[analysis.baseline].environment.cores);
  }
  context.add("caches", JsonArray()).add("library_build_type", "release");
  if (!without_cpu_time.empty()) {
    context.add("cpu_time_note",
                "cpu_time repeats real_time where no CPU time was measured, on: " +
                    joined({without_cpu_time.begin(), without_cpu_time.end()}, ", "));
  }
  context.add("targets", model::json_array(results.targets, target_json, lines))
      .add("left_out", left_out)
      .add("warnings", warnings_json(analysis))
      .add("notes", model::json_array(run_notes(results)));
  return context;
}

}  // namespace

std::string write_gbench(const Analysis& analysis, const Scale& /*scale*/) {
  JsonArray rows(lines);
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      if (analysis.cells(row, column).summary) {
        add_rows(rows, analysis, {row, column});
      }
    }
  }
  return JsonObject(lines).add("context", context_of(analysis)).add("benchmarks", rows).encoded() +
         '\n';
}

}  // namespace twintick::report
