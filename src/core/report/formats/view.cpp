#include <algorithm>
#include <map>

#include "core/analysis/shape.h"
#include "core/analysis/sweeps.h"
#include "core/analysis/verdicts.h"
#include "core/report/formats/derived_json.h"
#include "core/report/formats/formats.h"
#include "core/report/sections/complexity.h"
#include "core/report/sections/explanation.h"
#include "model/names.h"
#include "model/results_file.h"

// portable/view.js describes this document.

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Cell;
using model::json_array;
using model::JsonArray;
using model::JsonObject;
using model::JsonText;

constexpr std::size_t histogram_bins = 24;

/// A large run gets fewer points a benchmark, so that the page stays light.
std::size_t timeline_points(const Analysis& analysis) {
  const std::size_t cells = std::max<std::size_t>(analysis.results->measurements.size(), 1);
  return std::clamp<std::size_t>(100'000 / cells, 20, 600);
}

/// The first calls of calibration can be so short that their time is the clock's rounding.
bool resolved(const model::Sample& call, const model::Round& round) {
  return call.elapsed_ns >= analysis::least_resolved_ns(round);
}

/// Every n-th call, but for warm-up calls that the clock did not resolve.
JsonObject timeline_json(const model::Measurement& measurement, std::size_t most) {
  std::size_t calls = 0;
  for (const model::Round& round : measurement.rounds) {
    const auto counts = [&](const model::Sample& call) { return resolved(call, round); };
    calls += static_cast<std::size_t>(std::ranges::count_if(round.warmup, counts));
    calls += round.samples.size();
  }
  const std::size_t stride = (calls + most - 1) / most;
  JsonArray positions;
  JsonArray times;
  JsonArray rounds;
  JsonArray warmup;
  JsonArray hidden;
  std::size_t position = 0;
  for (const model::Round& round : measurement.rounds) {
    for (const auto* phase : {&round.warmup, &round.samples}) {
      for (const model::Sample& call : *phase) {
        if (phase == &round.warmup && !resolved(call, round)) {
          continue;
        }
        if (position % stride == 0) {
          positions.add(position);
          times.add(call.ns_per_iteration());
          rounds.add(round.index);
          warmup.add(phase == &round.warmup);
          hidden.add(call.hidden);
        }
        ++position;
      }
    }
  }
  return JsonObject()
      .add("calls", calls)
      .add("position", positions)
      .add("ns", times)
      .add("round", rounds)
      .add("warmup", warmup)
      .add("hidden", hidden);
}

JsonObject histogram_json(const model::Measurement& measurement) {
  const analysis::Histogram histogram =
      analysis::histogram_of(analysis::times_of(measurement.rounds), histogram_bins);
  const auto edge_text = [](double ns) { return time_text(ns); };
  return JsonObject()
      .add("edges_ns", json_array(histogram.edges))
      .add("edge_texts", json_array(histogram.edges, edge_text))
      .add("counts", json_array(histogram.counts));
}

JsonObject texts_json(const analysis::Summary& summary, const std::string& unit) {
  JsonObject texts;
  for (const auto& [name, ns] : analysis::statistics) {
    texts.add(name, time_text(summary.*ns, unit));
  }
  return texts.add("cpu", time_text(summary.cpu, unit))
      .add("first_iteration", time_text(summary.first_iteration))
      .add("cold", time_text(summary.cold, unit))
      .add("throughput", throughput_text(summary));
}

JsonObject figures_json(const Analysis& analysis, const Cell& cell, const Scale& scale) {
  const analysis::Summary& summary = *cell.summary;
  JsonArray readings;
  for (const auto& reading : cell.readings) {
    if (reading->figure->scope == figures::Scope::Row) {
      readings.add(JsonObject()
                       .add("name", reading->name)
                       .add("text", counter_text(scaled(*reading, scale)))
                       .add("reason", reading->reason));
    }
  }
  return JsonObject()
      .add("rounds", summary.rounds)
      .add("samples", summary.samples)
      .add("ns", times_json(summary))
      .add("spanned", summary.spanned)
      .add("pauses", pauses_json(summary))
      .add("bytes_per_second", summary.bytes_per_second)
      .add("items_per_second", summary.items_per_second)
      .add("checksum", summary.checksum)
      .add("texts", texts_json(summary, analysis.results->benchmarks[cell.row].unit))
      .add("readings", readings)
      .add("histogram", histogram_json(*cell.measurement))
      .add("timeline", timeline_json(*cell.measurement, timeline_points(analysis)));
}

JsonText ratio_view(const std::optional<analysis::Ratio>& ratio, bool fine) {
  if (!ratio) {
    return std::nullopt;
  }
  return ratio_json(*ratio)
      .add("text", (fine ? fine_ratio_text : ratio_text)(ratio->value))
      .add("interval_text", (fine ? fine_interval_text : interval_text)(ratio));
}

JsonObject cell_json(const Analysis& analysis, const Cell& cell, const Scale& scale) {
  return JsonObject()
      .add("status", name_of(cell.status))
      .add("measured", cell.measurement != nullptr)
      .add("skip_reason", model::encode(cell.measurement != nullptr ? cell.measurement->skip_reason
                                                                    : std::nullopt))
      .add("message", cell.message)
      .add("label", cell.measurement != nullptr ? cell.measurement->label : "")
      .add("figures", cell.summary ? JsonText(figures_json(analysis, cell, scale)) : std::nullopt)
      .add("ratio", ratio_view(cell.ratio, false))
      .add("warnings", json_array(cell.warnings, warning_json));
}

JsonArray benchmarks_json(const Analysis& analysis, const Scale& scale) {
  JsonArray benchmarks(lines);
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    JsonArray cells;
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      cells.add(cell_json(analysis, analysis.cells(row, column), scale));
    }
    benchmarks.add(
        JsonObject().add("name", analysis.results->benchmarks[row].name).add("cells", cells));
  }
  return benchmarks;
}

JsonObject target_json(const model::Target& target) {
  return JsonObject()
      .add("name", target.name)
      .add("build", target.build)
      .add("environment", model::environment_json(target.environment))
      .add("clock_step_text", time_text(target.environment.clock_step_ns))
      .add("clock_read_text", time_text(target.environment.clock_read_ns))
      .add("link_flags", link_flags_text(target));
}

JsonObject sweep_json(const Analysis& analysis, const analysis::Sweep& sweep) {
  using Point = analysis::Sweep::Point;
  JsonArray series;
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    const auto time_at = [&](const Point& point) {
      const auto& summary = analysis.cells(point.benchmark, column).summary;
      return summary ? JsonText(summary->time) : std::nullopt;
    };
    series.add(JsonObject()
                   .add("target", analysis.results->targets[column].name)
                   .add("time_ns", json_array(sweep.points, time_at)));
  }
  return JsonObject()
      .add("pattern", sweep.pattern)
      .add("parameters", json_array(sweep.points, [](const Point& p) { return p.parameter; }))
      .add("benchmarks", json_array(sweep.points, [](const Point& p) { return p.benchmark; }))
      .add("series", series);
}

/// Empty if all rounds gave the verdict.
std::string rounds_text(const Analysis& analysis, const analysis::Change& change) {
  const Cell& cell = analysis.new_cell(change);
  const auto counts = [&](const model::Round& round) { return change.rounds.holds(round); };
  if (!cell.summary || std::ranges::all_of(cell.measurement->rounds, counts)) {
    return "";
  }
  return change.rounds.first > 0
             ? "These are the fresh rounds that gave the verdict. Screening picks what looks slow, "
               "so its rounds are left out."
             : "These are the screening rounds, which gave the verdict. Later ones are left out.";
}

JsonObject verdict_json(const Analysis& analysis, const analysis::Change& change) {
  const std::string& unit = analysis.results->benchmarks[change.benchmark].unit;
  return change_json(analysis, change)
      .add("row", change.benchmark)
      .add("old_column", analysis.compared[change.sides].old_side)
      .add("new_column", analysis.compared[change.sides].new_side)
      .add("rounds_text", rounds_text(analysis, change))
      .add("old_text", time_text(change.old_ns, unit))
      .add("new_text", time_text(change.new_ns, unit))
      .add("change_text", change.ratio ? change_text(change.ratio->value) : "")
      .add("ratio", ratio_view(change.ratio, true))
      .add("warnings", json_array(change.warnings, warning_json));
}

JsonArray trade_offs_json(const Analysis& analysis) {
  const std::vector<model::Target>& targets = analysis.results->targets;
  std::map<std::size_t, JsonArray> points;
  for (const analysis::Footprint& footprint : analysis.footprints) {
    if (footprint.first_build && footprint.time) {
      const auto& weight = *analysis::find_reading(footprint.readings, analysis.weighing->figure);
      points[*footprint.first_build].add(JsonObject()
                                             .add("column", footprint.column)
                                             .add("build", targets[footprint.column].build)
                                             .add("bytes", weight.value)
                                             .add("size_text", counter_text(weight))
                                             .add("time", *footprint.time)
                                             .add("time_text", ratio_text(*footprint.time))
                                             .add("unbeaten", footprint.beaten_by.empty()));
    }
  }
  return json_array(points, [&](const auto& rivals) {
    const analysis::Footprint& first = analysis.footprints[rivals.first];
    return JsonObject()
        .add("target", targets[first.column].runs_on)
        .add("suite", module_name(*first.module))
        .add("builds", rivals.second);
  });
}

JsonArray footprints_json(const Analysis& analysis) {
  JsonArray cards;
  const auto add = [&](const std::string& id, const std::string& link, const Section& section,
                       const JsonArray& trade_offs) {
    if (!section.tables.front().rows.empty()) {
      cards.add(
          text_table_json(section).add("id", id).add("link", link).add("trade_offs", trade_offs));
    }
  };
  for (const std::string_view topic : changing_topics()) {
    const Section section = suite_changes_section(analysis, topic);
    add(std::string(topic) + "-change", section.title, section, JsonArray());
  }
  add("sizes", "Sizes", suites_section(analysis), trade_offs_json(analysis));
  return cards;
}

JsonText comparison_json(const Analysis& analysis) {
  const auto& comparison = analysis.results->comparison;
  if (!comparison) {
    return std::nullopt;
  }
  JsonArray means;
  for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
    const auto& overall = analysis.overall[sides];
    means.add(mean_json(analysis, sides)
                  .add("text", overall ? fine_ratio_text(overall->geometric_mean) : "")
                  .add("change_text", overall ? change_text(overall->geometric_mean) : ""));
  }
  const auto encode = [&](const analysis::Change& c) { return verdict_json(analysis, c); };
  return JsonObject()
      .add("margin", comparison->margin)
      .add("tally", verdict_tally(analysis))
      .add("verdicts", json_array(analysis.changes, encode))
      .add("geometric_means", means);
}

}  // namespace

std::string write_view(const Analysis& analysis, const Style& style) {
  // An opened row has to show the figures of its own line.
  const Analysis judged = analysis::as_judged(analysis);
  const model::Results& results = *analysis.results;
  const auto encode_sweep = [&](const analysis::Sweep& s) { return sweep_json(judged, s); };
  JsonObject view(lines);
  view.add("created", results.created)
      .add("interrupted", results.interrupted)
      .add("failed", analysis.failed)
      .add("baseline", analysis.baseline)
      .add("relative_to", analysis.relative_to)
      .add("footprints", footprints_json(analysis))
      .add("targets", json_array(results.targets, target_json))
      .add("benchmarks", benchmarks_json(judged, style.scale))
      .add("sweeps", json_array(analysis::find_sweeps(results.benchmarks), encode_sweep))
      .add("complexity", complexity_json(analysis))
      .add("explanations", explanation_views(analysis))
      .add("comparison", comparison_json(analysis))
      .add("warnings", warnings_json(analysis))
      .add("concerns", statements_json(concerns_section(analysis)))
      .add("provenance", statements_json(provenance_section(results)))
      .add("method", json_array(method_notes(analysis)))
      .add("notes", json_array(run_notes(results)));
  return view.encoded() + '\n';
}

}  // namespace twintick::report
