#include <algorithm>

#include "core/report/sections.h"
#include "core/report/unicode.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Cell;

std::string status_text(const Cell& cell) {
  return cell.measurement == nullptr ? cell.message : std::string(name_of(cell.status));
}

Table percentile_table(const Analysis& analysis) {
  Table table{{{"benchmark"}}, {}};
  for (const char* title : {"min", "p5", "p25", "median", "p75", "p95", "p99", "max", "samples"}) {
    table.columns.push_back({title, Align::Right});
  }
  table.columns.push_back({""});
  const auto marks = warning_marks(analysis);
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    const model::Benchmark& benchmark = analysis.results->benchmarks[row];
    const Cell& cell = analysis.cells(row, 0);
    Row& texts = table.rows.emplace_back(Row{benchmark.name});
    if (const auto& s = cell.summary) {
      for (const double ns : {s->min, s->p5, s->p25, s->median, s->p75, s->p95, s->p99, s->max}) {
        texts.push_back(time_text(ns, benchmark.unit));
      }
      texts.push_back(std::to_string(s->samples));
      texts.push_back(marks(row, 0));
    } else {
      texts.push_back(status_text(cell));
    }
  }
  return table;
}

/// A target's cells, with their times and their ratios each lined up.
std::vector<std::string> target_column(const Analysis& analysis, std::size_t column,
                                       const model::Grid<std::string>& marks) {
  const std::size_t rows = analysis.cells.x_size();
  std::vector<std::string> times(rows);
  std::vector<std::string> ratios(rows);
  std::size_t time_width = 0;
  std::size_t ratio_width = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const Cell& cell = analysis.cells(row, column);
    if (cell.summary) {
      times[row] = time_text(cell.summary->median, analysis.results->benchmarks[row].unit);
    }
    if (cell.ratio && cell.ratio->rounds > 0) {
      ratios[row] = (cell.ratio->paired ? " " : " ~") + ratio_text(cell.ratio->value);
    }
    time_width = std::max(time_width, times[row].size());
    ratio_width = std::max(ratio_width, ratios[row].size());
  }
  std::vector<std::string> texts(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const Cell& cell = analysis.cells(row, column);
    const std::string figures =
        text::format("{:>{}}{:>{}}", times[row], time_width, ratios[row], ratio_width);
    texts[row] = cell.summary
                     ? joined({figures, interval_text(cell.ratio), marks(row, column)}, " ")
                     : status_text(cell);
  }
  return texts;
}

Table ratio_table(const Analysis& analysis) {
  Table table{{{"benchmark"}}, {}};
  for (const model::Benchmark& benchmark : analysis.results->benchmarks) {
    table.rows.push_back({benchmark.name});
  }
  const auto marks = warning_marks(analysis);
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    table.columns.push_back({analysis.results->targets[column].name});
    std::vector<std::string> texts = target_column(analysis, column, marks);
    for (std::size_t row = 0; row < texts.size(); ++row) {
      table.rows[row].push_back(std::move(texts[row]));
    }
  }
  return table;
}

}  // namespace

Section times_section(const Analysis& analysis) {
  if (analysis.cells.x_size() == 0 || analysis.cells.y_size() == 0) {
    return {.title = "Time per iteration", .items = {{"Nothing was measured."}}};
  }
  if (analysis.cells.y_size() == 1 && analysis.relative_to.empty()) {
    return {"Time per iteration",
            {percentile_table(analysis)},
            {{"Percentiles describe batch means: each sample is the mean time of one batch."}}};
  }
  Section section{"Median time per iteration, over batch means", {ratio_table(analysis)}};
  for (std::string& note : method_notes(analysis)) {
    section.items.push_back({std::move(note)});
  }
  return section;
}

}  // namespace twintick::report
