#include <cmath>
#include <map>
#include <set>

#include "core/analysis/complexity.h"
#include "core/report/formats/derived_json.h"
#include "core/report/formats/formats.h"
#include "core/report/text/unicode.h"
#include "model/results_fields.h"
#include "model/results_file.h"
#include "model/results_google.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using model::JsonArray;
using model::JsonObject;

/// The figures of a row that aggregates are taken of, by key.
using Figures = std::vector<std::pair<std::string, std::optional<double>>>;

/// Counters are keys beside the row's own, so one named `real_time` must step aside.
void add_counters(Figures& figures, const analysis::Readings& readings) {
  std::set<std::string> used;
  for (const auto& reading : readings) {
    // Read back, a figure of twintick's would pass for the benchmark's own: the context has those.
    if (!reading->figure->name.empty()) {
      continue;
    }
    std::string key = valid_utf8(reading->name);
    if (model::is_google_row_key(key)) {
      key.insert(0, model::google_counter_mark);
    }
    while (!used.insert(key).second) {
      key += text::format(" {}", used.size());
    }
    figures.emplace_back(key, reading->value);
  }
}

Figures figures_of(const model::Round& round, const std::string& unit) {
  const analysis::Summary summary = analysis::summarise({&round, 1});
  Figures figures{{"real_time", summary.time / ns_per(unit)},
                  {"cpu_time", summary.cpu.value_or(summary.time) / ns_per(unit)}};
  if (summary.bytes_per_second) {
    figures.emplace_back("bytes_per_second", summary.bytes_per_second);
  }
  if (summary.items_per_second) {
    figures.emplace_back("items_per_second", summary.items_per_second);
  }
  add_counters(figures, analysis::readings_of(model::Measurement{.rounds = {round}}, summary.time));
  return figures;
}

double deviation_of(std::span<const double> values) {
  const double mean = analysis::mean(values);
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double variation_of(std::span<const double> values) {
  const double mean = analysis::mean(values);
  return mean == 0 ? 0 : deviation_of(values) / mean;
}

struct Aggregate {
  const char* name;
  const char* unit;
  double (*of)(std::span<const double>);
};

constexpr auto aggregates = std::to_array<Aggregate>({
    {"mean", "time", analysis::mean},
    {"median", "time",
     [](std::span<const double> values) {
       return analysis::median({values.begin(), values.end()});
     }},
    {"stddev", "time", deviation_of},
    {"cv", "percentage", variation_of},
});

/// Writes the rows of one benchmark, or of its family, on one target.
class RowWriter {
 public:
  RowWriter(const Analysis& analysis, const analysis::Cell& cell, const std::string& name)
      : benchmark_(analysis.results->benchmarks[cell.row]),
        cell_(cell),
        rounds_(cell_.measurement->rounds),
        name_(name) {
    // Readers take rows of one name for repetitions, so several targets need several names.
    if (analysis.cells.y_size() > 1) {
      name_.append(model::google_target_mark).append(cell_.measurement->target);
    }
  }

  void add_rounds_and_aggregates(JsonArray& rows) const {
    std::map<std::string, std::vector<double>> values;
    Figures figures;
    for (std::size_t i = 0; i < rounds_.size(); ++i) {
      figures = figures_of(rounds_[i], benchmark_.unit);
      rows.add(with_figures(head().add("repetition_index", i), iterations_of(rounds_[i]), figures));
      for (const auto& [key, value] : figures) {
        if (value) {
          values[key].push_back(*value);
        }
      }
    }
    for (const Aggregate& aggregate : std::span(aggregates).first(rounds_.size() > 1 ? 4 : 0)) {
      for (auto& [key, value] : figures) {
        value = values[key].size() > 1 ? std::optional(aggregate.of(values[key])) : std::nullopt;
      }
      rows.add(with_figures(head(aggregate.name).add("aggregate_unit", aggregate.unit),
                            static_cast<double>(rounds_.size()), figures));
    }
  }

  /// One curve is fitted, to the wall time.
  void add_fit(JsonArray& rows, const analysis::Fit& fit) const {
    constexpr std::array curves{"", "(1)", "N", "N^2", "N^3", "lgN", "NlgN", "", "f(N)"};
    rows.add(head("BigO")
                 .add("aggregate_unit", "time")
                 .add("cpu_coefficient", fit.coefficient_ns)
                 .add("real_coefficient", fit.coefficient_ns)
                 .add("big_o", curves.at(static_cast<std::size_t>(fit.curve)))
                 .add("time_unit", "ns"));
    rows.add(head("RMS").add("aggregate_unit", "percentage").add("rms", fit.rms));
  }

 private:
  [[nodiscard]] JsonObject head(const std::string& aggregate = "") const {
    JsonObject row;
    row.add("name", aggregate.empty() ? name_ : name_ + '_' + aggregate)
        .add("family_index", cell_.row)
        .add("per_family_instance_index", cell_.column)
        .add("run_name", name_)
        .add("run_type", aggregate.empty() ? "iteration" : "aggregate")
        .add("repetitions", rounds_.size())
        .add("threads", benchmark_.threads);
    if (benchmark_.thread_rule != model::ThreadRule::Unstated) {
      row.add("thread_rule", model::encode(benchmark_.thread_rule));
    }
    if (!aggregate.empty()) {
      row.add("aggregate_name", aggregate);
    }
    return row;
  }

  /// Of all threads, under either rule.
  [[nodiscard]] double iterations_of(const model::Round& round) const {
    return analysis::iterations_of(round) *
           (benchmark_.thread_rule == model::ThreadRule::PerThread ? benchmark_.threads : 1);
  }

  [[nodiscard]] JsonObject with_figures(JsonObject row, double iterations,
                                        const Figures& figures) const {
    row.add("iterations", iterations)
        .add("time_unit", benchmark_.unit.empty() ? "ns" : benchmark_.unit);
    for (const auto& [key, value] : figures) {
      row.add(key, value);
    }
    if (!cell_.measurement->label.empty()) {
      row.add("label", cell_.measurement->label);
    }
    if (!cell_.warnings.empty()) {
      row.add("warnings", warning_ids(cell_.warnings));
    }
    return row;
  }

  const model::Benchmark& benchmark_;
  const analysis::Cell& cell_;
  const std::vector<model::Round>& rounds_;
  std::string name_;
};

JsonObject context_of(const Analysis& analysis) {
  const model::Results& results = *analysis.results;
  std::set<std::string> without_cpu_time;
  JsonArray beside_times(lines);
  JsonArray left_out(lines);
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.summary) {
      beside_times.add(outcome_json(cell).add("figures", readings_json(cell)));
    } else if (cell.measurement != nullptr) {
      left_out.add(outcome_json(cell));
    }
    if (cell.summary && !cell.summary->cpu) {
      without_cpu_time.insert(cell.measurement->target);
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
    context.add("cpu_time_note", "cpu_time repeats real_time where no CPU time was measured, on: " +
                                     listed(without_cpu_time));
  }
  context.add("targets", model::json_array(results.targets, target_json, lines))
      .add("measured", beside_times)
      .add("left_out", left_out)
      .add("warnings", warnings_json(analysis))
      .add("notes", model::json_array(run_notes(results)));
  return context;
}

}  // namespace

std::string write_gbench(const Analysis& analysis, const Style& /*style*/) {
  JsonArray rows(lines);
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.summary) {
      RowWriter(analysis, cell, cell.measurement->benchmark).add_rounds_and_aggregates(rows);
    }
  }
  for (const analysis::Complexity& complexity : analysis::fit_complexities(analysis)) {
    for (std::size_t column = 0; column < complexity.columns.size(); ++column) {
      if (const analysis::Growth& growth = complexity.columns[column]; growth.fit) {
        RowWriter(analysis, analysis.cells(growth.points.back().benchmark, column),
                  complexity.family)
            .add_fit(rows, *growth.fit);
      }
    }
  }
  return JsonObject(lines).add("context", context_of(analysis)).add("benchmarks", rows).encoded() +
         '\n';
}

}  // namespace twintick::report
