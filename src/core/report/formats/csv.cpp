#include <algorithm>
#include <map>

#include "core/analysis/joined_runs.h"
#include "core/analysis/verdicts.h"
#include "core/explain/explanation.h"
#include "core/report/formats/derived_json.h"
#include "core/report/formats/formats.h"
#include "core/report/text/csv_line.h"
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

std::string_view pairing_of(const std::optional<analysis::Ratio>& ratio) {
  if (!ratio || ratio->rounds == 0) {
    return "";
  }
  return ratio->paired ? "paired" : "unpaired";
}

std::string remedies_of(const std::vector<analysis::Warning>& warnings) {
  return listed(
      warnings, [](auto warning) { return describe(warning).remedy; }, " ");
}

/// A column for each figure with a name, the notes, and then one for each other reading.
class FigureColumns {
 public:
  FigureColumns(const Analysis& analysis, const Scale& scale) : scale_(scale) {
    for (const figures::Figure& figure : figures::all()) {
      add_column(std::string(figure.name));
    }
    notes_ = titles_.size();
    titles_.emplace_back("counter_notes");
    for (const Cell& cell : analysis.cells) {
      for (const auto& reading : cell.readings) {
        if (titles_.size() <= notes_ + max_counter_columns) {
          add_column(field_name(*reading, scale_));
        }
      }
    }
  }

  void add_titles(CsvLine& line, const std::string& prefix = "") const {
    for (const std::string& title : titles_) {
      line.text(prefix + title);
    }
  }

  void add_cells(CsvLine& line, const Cell& cell) const {
    std::vector<std::optional<double>> values(titles_.size());
    std::vector<std::string> notes;
    for (const auto& reading : cell.readings) {
      // Only a title with a unit in it can tell the scale.
      const model::Counter shown =
          scaled(*reading, reading->figure->name.empty() ? scale_ : Scale{});
      const auto column = positions_.find(field_name(*reading, scale_));
      if (shown.value && column != positions_.end() && !values[column->second]) {
        values[column->second] = shown.value;
      } else {
        notes.push_back(shown.name + ": " + (shown.value ? counter_text(shown) : shown.reason));
      }
    }
    for (std::size_t column = 0; column < values.size(); ++column) {
      column == notes_ ? line.text(joined(notes, "; ")) : line.number(values[column]);
    }
  }

 private:
  void add_column(const std::string& title) {
    if (!title.empty() && positions_.try_emplace(title, titles_.size()).second) {
      titles_.push_back(title);
    }
  }

  Scale scale_;
  std::map<std::string, std::size_t> positions_;
  std::vector<std::string> titles_;
  std::size_t notes_ = 0;
};

void add_summary(CsvLine& line, const Cell& cell) {
  if (!cell.summary) {
    line.blanks(18).text(cell.message).blanks(6);
    return;
  }
  const analysis::Summary& s = *cell.summary;
  line.add(text::format("{},{}", s.rounds, s.samples));
  for (const analysis::Statistic& statistic : std::span(analysis::statistics).subspan(1)) {
    line.number(s.*statistic.ns);
  }
  line.ratio(cell.ratio).number(s.bytes_per_second).number(s.items_per_second);
  line.text(s.checksum).text(warning_ids(cell.warnings)).text(cell.message);
  line.add(pairing_of(cell.ratio)).number(s.cpu).number(s.cold).text(cell.measurement->label);
  line.text(remedies_of(cell.warnings)).number(s.first_iteration);
}

void add_pauses(CsvLine& line, const Cell& cell) {
  if (const auto pauses = cell.summary ? cell.summary->pauses : std::nullopt) {
    line.number(pauses->ns).number(pauses->share);
  } else {
    line.blanks(2);
  }
}

model::Provenance provenance_of(const model::Results& results, std::size_t column) {
  return results.targets[column].provenance.value_or(model::Provenance{});
}

void add_origin(CsvLine& line, const model::Results& results, std::size_t column) {
  const model::Target& target = results.targets[column];
  const model::Provenance of = provenance_of(results, column);
  line.text(of.commit).add(of.commit.empty() ? "" : text::format("{}", of.dirty));
  line.text(of.sources_digest).text(of.data_digest).text(of.label);
  line.text(target.run.empty() ? results.created : target.created);
  line.text(analysis::machine_of(target));
}

void add_policy(CsvLine& line, const Analysis& analysis, const analysis::Change& change) {
  line.number(change.margin).add(text::format("{}", change.accepted));
  line.text(listed(change.concerns, model::name_of<model::Concern>, ";"));
  const analysis::ComparedTarget& pair = analysis.compared[change.sides];
  for (const std::size_t side : {pair.old_side, pair.new_side}) {
    line.text(provenance_of(*analysis.results, side).commit);
  }
}

void add_bisection(CsvLine& line, const model::BisectionEnding& ending) {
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

std::string times_csv(const Analysis& analysis, const Scale& scale) {
  const FigureColumns figures(analysis, scale);
  CsvLine header;
  header.add(
      "benchmark,target,status,rounds,samples,min_ns,p5_ns,p25_ns,median_ns,p75_ns,p95_ns,p99_ns,"
      "max_ns,mean_ns,ratio,ratio_low,ratio_high,bytes_per_second,items_per_second,checksum,"
      "warnings,message,pairing,cpu_ns,cold_ns,label,remedies,first_iteration_ns,suite,"
      "commit,dirty,sources_digest,data_digest,run_label,created,machine,machine_ratio,"
      "machine_ratio_low,machine_ratio_high,build,unbeaten,time_ns,pause_ns,pause_share");
  figures.add_titles(header);
  std::string csv = header.end();
  for (const Cell& cell : analysis.cells) {
    const model::Benchmark& benchmark = analysis.results->benchmarks[cell.row];
    CsvLine line;
    line.text(benchmark.name).text(target_name(analysis, cell.column)).add(name_of(cell.status));
    add_summary(line, cell);
    line.text(benchmark.suite);
    add_origin(line, *analysis.results, cell.column);
    line.ratio(cell.machine_ratio).text(analysis.results->targets[cell.column].build);
    const auto* footprint = cell.footprint ? &analysis.footprints[*cell.footprint] : nullptr;
    const bool weighed = footprint != nullptr && footprint->first_build;
    line.add(weighed ? text::format("{}", footprint->beaten_by.empty()) : "");
    line.number(cell.summary ? std::optional(cell.summary->time) : std::nullopt);
    add_pauses(line, cell);
    figures.add_cells(line, cell);
    csv += line.end();
  }
  return csv;
}

std::string verdicts_csv(const Analysis& analysis, const Scale& scale) {
  const FigureColumns figures(analysis, scale);
  CsvLine header;
  header.add(
      "benchmark,target,verdict,ratio,ratio_low,ratio_high,message,pairing,rounds,old_ns,new_ns,"
      "warnings,remedies,margin,accepted,concerns,old_commit,new_commit,build,"
      "old_pause_ns,old_pause_share,new_pause_ns,new_pause_share");
  figures.add_titles(header, "old_");
  figures.add_titles(header, "new_");
  const auto& bisection = analysis.results->comparison.value().bisection;
  if (bisection) {
    header.add("outcome,found_commit,found_subject");
  }
  std::string csv = header.end();
  for (const analysis::Change& change : analysis.changes) {
    CsvLine line;
    line.text(analysis.results->benchmarks[change.benchmark].name);
    line.text(target_name(analysis, change.sides)).add(name_of(change.verdict));
    line.ratio(change.ratio).text(change.message).add(pairing_of(change.ratio));
    line.add(change.ratio ? std::to_string(change.ratio->rounds) : "");
    line.number(change.old_ns).number(change.new_ns);
    line.text(warning_ids(change.warnings)).text(remedies_of(change.warnings));
    add_policy(line, analysis, change);
    line.text(analysis.results->targets[analysis.compared[change.sides].new_side].build);
    add_pauses(line, analysis.old_cell(change));
    add_pauses(line, analysis.new_cell(change));
    figures.add_cells(line, analysis.old_cell(change));
    figures.add_cells(line, analysis.new_cell(change));
    if (bisection) {
      add_bisection(line, *bisection);
    }
    csv += line.end();
  }
  return csv;
}

CsvLine start_of(const std::string& benchmark, const model::Target& target) {
  const std::string& engine = target.runs_on.empty() ? target.name : target.runs_on;
  return CsvLine().text(benchmark).text(engine).text(target.build);
}

void add_functions(std::string& csv, const explain::Explanation& explanation,
                   std::size_t position) {
  const explain::ProfiledColumn& column = explanation.columns[position];
  if (column.is_reference) {
    return;
  }
  CsvLine start = start_of(explanation.benchmark->name, *column.target);
  if (column.profile == nullptr) {
    csv += start.blanks(7).text(column.reason).end();
    return;
  }
  for (const std::size_t index : explanation.order) {
    const explain::FunctionRow& row = explanation.rows[index];
    const explain::Part& part = row.parts[position];
    CsvLine line = start;
    line.text(row.name).number(part.ns).number(part.samples / column.samples);
    line.add(name_of(part.cause))
        .text(explain::place_text(row.file, row.line))
        .text(joined(row.with, "; "));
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
      const model::Target& target = analysis.results->targets[cell.column];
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
