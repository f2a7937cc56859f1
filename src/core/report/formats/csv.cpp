#include <algorithm>
#include <map>

#include "core/analysis/counter_changes.h"
#include "core/analysis/footprint.h"
#include "core/analysis/joined_runs.h"
#include "core/analysis/verdicts.h"
#include "core/explain/explanation.h"
#include "core/report/formats/formats.h"
#include "core/report/sections/remarks.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
#include "model/profile_fields.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Cell;

/// Further counters go to `counter_notes`, so that the size stays linear in the results'.
constexpr std::size_t max_counter_columns = 200;

class Line {
 public:
  Line& text(std::string_view raw) {
    std::string cell = valid_utf8(raw);
    const std::size_t start = cell.find_first_not_of(" \n");
    if (start != std::string::npos &&
        std::string_view("=+-@\t\r").find(cell[start]) != std::string_view::npos) {
      cell.insert(cell.begin(), '\'');
    }
    // In many locales a spreadsheet splits at semicolons, too.
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) {
      return add(cell);
    }
    std::string quoted = "\"";
    for (const char c : cell) {
      quoted.append(c == '"' ? 2 : 1, c);
    }
    return add(quoted + '"');
  }

  Line& number(std::optional<double> value) { return add(value ? text::format("{}", *value) : ""); }

  Line& ratio(const std::optional<analysis::Ratio>& ratio) {
    if (!ratio) {
      return blanks(3);
    }
    number(ratio->value);
    return ratio->interval ? number(ratio->interval->low).number(ratio->interval->high) : blanks(2);
  }

  Line& blanks(std::size_t count) {
    cells_.append(count, ',');
    return *this;
  }

  /// Cells that need no escaping.
  Line& add(std::string_view cells) {
    cells_ += cells;
    return blanks(1);
  }

  [[nodiscard]] std::string end() const { return cells_.substr(0, cells_.size() - 1) + '\n'; }

 private:
  std::string cells_;
};

std::string_view pairing_of(const std::optional<analysis::Ratio>& ratio) {
  if (!ratio || ratio->rounds == 0) {
    return "";
  }
  return ratio->paired ? "paired" : "unpaired";
}

std::string remedies_of(const std::vector<analysis::Warning>& warnings) {
  std::vector<std::string> remedies;
  remedies.reserve(warnings.size());
  for (const analysis::Warning warning : warnings) {
    remedies.emplace_back(describe(warning).remedy);
  }
  return joined(remedies, " ");
}

class CounterColumns {
 public:
  CounterColumns(const Analysis& analysis, const Scale& scale) : scale_(scale) {
    for (const Cell& cell : analysis.cells) {
      for (const analysis::CounterFigure& counter : counters_of(cell)) {
        if (titles_.size() < max_counter_columns &&
            positions_.try_emplace(title_of(counter), titles_.size()).second) {
          titles_.push_back(title_of(counter));
        }
      }
    }
  }

  void add_titles(Line& line, const std::string& prefix = "") const {
    for (const char* title : {"allocations", "allocated_bytes", "counter_notes"}) {
      line.add(prefix + title);
    }
    for (const std::string& title : titles_) {
      line.text(prefix + title);
    }
  }

  void add_cells(Line& line, const Cell& cell) const {
    const bool counted = cell.summary && cell.measurement->allocations;
    for (const analysis::CounterFigure& figure : analysis::allocation_figures(
             counted ? *cell.measurement->allocations : model::Allocations{})) {
      line.number(figure.value);
    }
    std::vector<std::optional<double>> values(titles_.size());
    std::vector<std::string> notes;
    for (const analysis::CounterFigure& counter : counters_of(cell)) {
      const auto column = positions_.find(title_of(counter));
      if (counter.value && column != positions_.end() && !values[column->second]) {
        values[column->second] = counter.value;
      } else {
        notes.push_back(counter.name + ": " +
                        (counter.value ? counter_text(counter) : counter.reason));
      }
    }
    line.text(joined(notes, "; "));
    for (const std::optional<double>& value : values) {
      line.number(value);
    }
  }

 private:
  [[nodiscard]] std::vector<analysis::CounterFigure> counters_of(const Cell& cell) const {
    std::vector<analysis::CounterFigure> counters;
    for (std::size_t i = 0; cell.summary && i < cell.summary->counters.size(); ++i) {
      // Allocations have columns of their own, which are never scaled.
      if (const analysis::CounterFigure& counter = cell.summary->counters[i];
          counter.instrument != analysis::heap_instrument || !counter.value) {
        counters.push_back(scaled(counter, scale_));
      }
    }
    return counters;
  }

  static std::string title_of(const analysis::CounterFigure& counter) {
    return "counter:" + counter.name + (counter.unit.empty() ? "" : " (" + counter.unit + ")");
  }

  Scale scale_;
  std::map<std::string, std::size_t> positions_;
  std::vector<std::string> titles_;
};

void add_figures(Line& line, const Cell& cell) {
  if (!cell.summary) {
    line.blanks(18).text(cell.message).blanks(6);
    return;
  }
  const analysis::Summary& s = *cell.summary;
  line.add(text::format("{},{}", s.rounds, s.samples));
  for (const double ns : {s.min, s.p5, s.p25, s.median, s.p75, s.p95, s.p99, s.max, s.mean}) {
    line.number(ns);
  }
  line.ratio(cell.ratio).number(s.bytes_per_second).number(s.items_per_second);
  line.text(s.checksum).text(warning_ids(cell.warnings)).text(cell.message);
  line.add(pairing_of(cell.ratio)).number(s.cpu).number(s.cold).text(cell.measurement->label);
  line.text(remedies_of(cell.warnings)).number(s.first_iteration);
}

void add_pauses(Line& line, const Cell& cell) {
  if (const auto pauses = cell.summary ? cell.summary->pauses : std::nullopt) {
    line.number(pauses->ns).number(pauses->share);
  } else {
    line.blanks(2);
  }
}

model::Provenance provenance_of(const model::Results& results, std::size_t column) {
  return results.targets[column].provenance.value_or(model::Provenance{});
}

void add_origin(Line& line, const model::Results& results, std::size_t column) {
  const model::Target& target = results.targets[column];
  const model::Provenance of = provenance_of(results, column);
  line.text(of.commit).add(of.commit.empty() ? "" : text::format("{}", of.dirty));
  line.text(of.sources_digest).text(of.data_digest).text(of.label);
  line.text(target.run.empty() ? results.created : target.created);
  line.text(analysis::machine_of(target));
}

void add_policy(Line& line, const Analysis& analysis, const analysis::Change& change) {
  std::vector<std::string> concerns(change.concerns.size());
  std::ranges::transform(change.concerns, concerns.begin(), model::name_of<model::Concern>);
  line.number(change.margin).add(text::format("{}", change.accepted)).text(joined(concerns, ";"));
  const analysis::ComparedTarget& pair = analysis.compared[change.sides];
  for (const std::size_t side : {pair.old_side, pair.new_side}) {
    line.text(provenance_of(*analysis.results, side).commit);
  }
}

void add_bisection(Line& line, const model::BisectionEnding& ending) {
  const bool found = ending.outcome == model::BisectionEnding::Outcome::Found;
  const model::Commit commit =
      found && !ending.commits.empty() ? ending.commits.front() : model::Commit{};
  line.add(name_of(ending.outcome)).text(commit.hash).text(commit.subject);
}

/// The name of a column, or of a pair of them, without the label of the build.
std::string target_name(const Analysis& analysis, std::size_t column) {
  const std::vector<model::Target>& targets = analysis.results->targets;
  const std::string& name = column_name(analysis, column);
  if (!analysis.results->comparison) {
    return targets[column].runs_on.empty() ? name : targets[column].runs_on;
  }
  const std::string label = '/' + targets[analysis.compared[column].new_side].build;
  return label.size() > 1 && name.ends_with(label) ? name.substr(0, name.size() - label.size())
                                                   : name;
}

void add_footprint_titles(Line& line, const std::string& prefix) {
  for (const analysis::FootprintFigure& figure : analysis::footprint_figures()) {
    line.add(prefix + std::string(figure.name));
  }
}

void add_footprint(Line& line, const analysis::Footprints& footprints, Place place) {
  for (const auto& value : footprints.figures_of_cell(place.row, place.column)) {
    line.number(value);
  }
}

std::string times_csv(const Analysis& analysis, const Scale& scale) {
  const CounterColumns counters(analysis, scale);
  const analysis::Footprints footprints(analysis);
  Line header;
  header.add(
      "benchmark,target,status,rounds,samples,min_ns,p5_ns,p25_ns,median_ns,p75_ns,p95_ns,p99_ns,"
      "max_ns,mean_ns,ratio,ratio_low,ratio_high,bytes_per_second,items_per_second,checksum,"
      "warnings,message,pairing,cpu_ns,cold_ns,label,remedies,first_iteration_ns,suite,"
      "commit,dirty,sources_digest,data_digest,run_label,created,machine,machine_ratio,"
      "machine_ratio_low,machine_ratio_high,build,unbeaten");
  add_footprint_titles(header, "");
  header.add("time_ns,pause_ns,pause_share");
  counters.add_titles(header);
  std::string csv = header.end();
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      const Cell& cell = analysis.cells(row, column);
      Line line;
      line.text(analysis.results->benchmarks[row].name).text(target_name(analysis, column));
      line.add(name_of(cell.status));
      add_figures(line, cell);
      line.text(analysis.results->benchmarks[row].suite);
      add_origin(line, *analysis.results, column);
      line.ratio(cell.machine_ratio);
      line.text(analysis.results->targets[column].build);
      const analysis::Footprint* footprint = footprints.of(row, column);
      const bool weighed = footprint != nullptr && footprint->first_build;
      line.add(weighed ? text::format("{}", footprint->beaten_by.empty()) : "");
      add_footprint(line, footprints, {row, column});
      line.number(cell.summary ? std::optional(cell.summary->time) : std::nullopt);
      add_pauses(line, cell);
      counters.add_cells(line, cell);
      csv += line.end();
    }
  }
  return csv;
}

std::string verdicts_csv(const Analysis& analysis, const Scale& scale) {
  const CounterColumns counters(analysis, scale);
  const analysis::Footprints footprints(analysis);
  Line header;
  header.add(
      "benchmark,target,verdict,ratio,ratio_low,ratio_high,message,pairing,rounds,old_ns,new_ns,"
      "warnings,remedies,margin,accepted,concerns,old_commit,new_commit,build");
  add_footprint_titles(header, "old_");
  add_footprint_titles(header, "new_");
  header.add("old_pause_ns,old_pause_share,new_pause_ns,new_pause_share");
  counters.add_titles(header, "old_");
  counters.add_titles(header, "new_");
  const auto& bisection = analysis.results->comparison.value().bisection;
  if (bisection) {
    header.add("outcome,found_commit,found_subject");
  }
  std::string csv = header.end();
  for (const analysis::Change& change : analysis.changes) {
    Line line;
    line.text(analysis.results->benchmarks[change.benchmark].name);
    line.text(target_name(analysis, change.sides)).add(name_of(change.verdict));
    line.ratio(change.ratio).text(change.message).add(pairing_of(change.ratio));
    line.add(change.ratio ? std::to_string(change.ratio->rounds) : "");
    line.number(change.old_ns).number(change.new_ns);
    line.text(warning_ids(change.warnings)).text(remedies_of(change.warnings));
    add_policy(line, analysis, change);
    const analysis::ComparedTarget& pair = analysis.compared[change.sides];
    line.text(analysis.results->targets[pair.new_side].build);
    add_footprint(line, footprints, {change.benchmark, pair.old_side});
    add_footprint(line, footprints, {change.benchmark, pair.new_side});
    add_pauses(line, analysis.cells(change.benchmark, pair.old_side));
    add_pauses(line, analysis.cells(change.benchmark, pair.new_side));
    counters.add_cells(line, analysis.cells(change.benchmark, pair.old_side));
    counters.add_cells(line, analysis.cells(change.benchmark, pair.new_side));
    if (bisection) {
      add_bisection(line, *bisection);
    }
    csv += line.end();
  }
  return csv;
}

Line start_of(const std::string& benchmark, const model::Target& target) {
  const std::string& engine = target.runs_on.empty() ? target.name : target.runs_on;
  return Line().text(benchmark).text(engine).text(target.build);
}

void add_functions(std::string& csv, const explain::Explanation& explanation,
                   std::size_t position) {
  const explain::ProfiledColumn& column = explanation.columns[position];
  Line start = start_of(explanation.benchmark->name, *column.target);
  if (column.profile == nullptr) {
    csv += start.blanks(7).text(column.reason).end();
    return;
  }
  for (const std::size_t index : explanation.order) {
    const explain::FunctionRow& row = explanation.rows[index];
    const explain::Part& part = row.parts[position];
    Line line = start;
    line.text(row.name).number(part.ns).number(part.samples / column.samples);
    line.add(name_of(part.cause)).text(row.place).text(joined(row.with, "; "));
    csv += line.number(part.samples).blanks(1).end();
  }
}

std::string functions_csv(const Analysis& analysis) {
  std::string csv =
      "benchmark,target,build,function,self_ns,share,cause,where,with,samples,message\n";
  for (const explain::Explanation& explanation : explain::explain(analysis)) {
    for (std::size_t column = 0; column < explanation.columns.size(); ++column) {
      add_functions(csv, explanation, column);
    }
  }
  for (const Cell& cell : analysis.cells) {
    if (!cell.summary && cell.measurement != nullptr) {
      const model::Target& target = *std::ranges::find(
          analysis.results->targets, cell.measurement->target, &model::Target::name);
      csv += start_of(cell.measurement->benchmark, target).blanks(7).text(cell.message).end();
    }
  }
  return csv;
}

}  // namespace

std::string write_csv(const Analysis& analysis, const Style& style) {
  if (explain::has_profiles(*analysis.results)) {
    return functions_csv(analysis);
  }
  return analysis.results->comparison ? verdicts_csv(analysis, style.scale)
                                      : times_csv(analysis, style.scale);
}

}  // namespace twintick::report
