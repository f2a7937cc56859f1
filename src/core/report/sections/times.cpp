#include <algorithm>
#include <utility>

#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Cell;

std::string status_text(const Cell& cell) {
  return cell.measurement == nullptr ? cell.message : std::string(name_of(cell.status));
}

Tone tone_of(const Cell& cell, const std::string& marks) {
  if (!cell.summary) {
    return cell.status == model::Status::Error ? Tone::Bad : Tone::Faint;
  }
  return marks.empty() ? Tone::Plain : Tone::Warning;
}

Table percentile_table(const Analysis& analysis) {
  // The median is the time, unless there is rare work.
  const bool spanned = std::ranges::any_of(
      analysis.cells, [](const Cell& cell) { return cell.summary && cell.summary->spanned; });
  Table table{{{"benchmark"}}, {}};
  const std::size_t min = spanned ? 2 : 1;
  // Up to the maximum.
  const auto shown = std::span(analysis::statistics).first(9).subspan(spanned ? 0 : 1);
  for (const analysis::Statistic& statistic : shown) {
    table.columns.push_back({statistic.name, Align::Right});
  }
  table.columns.insert(table.columns.end(), {{"samples", Align::Right}, {""}});
  const auto marks = warning_marks(analysis);
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    const model::Benchmark& benchmark = analysis.results->benchmarks[row];
    const Cell& cell = analysis.cells(row, 0);
    Row& texts = table.rows.emplace_back(Row{benchmark.name});
    if (const auto& s = cell.summary) {
      for (const analysis::Statistic& statistic : shown) {
        texts.push_back(time_text((*s).*statistic.ns, benchmark.unit));
      }
      texts.push_back(std::to_string(s->samples));
      texts.push_back(marks(row, 0));
    } else {
      texts.push_back(status_text(cell));
    }
    table.tones[{row, texts.size() - 1}] = tone_of(cell, marks(row, 0));
  }
  table.narrower = {without_columns(table, {min + 2, min + 4, min + 6}, "p25, p75 and p99")};
  return table;
}

/// How much of a cell with a ratio is shown.
enum class Form { Whole, NoInterval, RatioAlone };

/// A target's cells, with their times and their ratios each lined up.
std::vector<std::string> target_column(const Analysis& analysis, std::size_t column,
                                       const model::Grid<std::string>& marks, Form form) {
  const std::size_t rows = analysis.cells.x_size();
  std::vector<std::string> times(rows);
  std::vector<std::string> ratios(rows);
  std::size_t time_width = 0;
  std::size_t ratio_width = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const Cell& cell = analysis.cells(row, column);
    if (cell.summary) {
      times[row] = time_text(cell.summary->time, analysis.results->benchmarks[row].unit);
    }
    if (cell.ratio && cell.ratio->rounds > 0) {
      ratios[row] = (cell.ratio->paired ? " " : " ~") + ratio_text(cell.ratio->value);
      if (form == Form::RatioAlone) {
        times[row] = std::exchange(ratios[row], "").substr(1);
      }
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
                     ? joined({figures, form == Form::Whole ? interval_text(cell.ratio) : "",
                               marks(row, column)},
                              " ")
                     : status_text(cell);
  }
  return texts;
}

Table ratio_table(const Analysis& analysis, Form form, std::string lacks = "") {
  Table table{.columns = {{"benchmark"}}, .rows = {}, .lacks = std::move(lacks)};
  for (const model::Benchmark& benchmark : analysis.results->benchmarks) {
    table.rows.push_back({benchmark.name});
  }
  const auto marks = warning_marks(analysis);
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    table.columns.push_back({analysis.results->targets[column].name});
    std::vector<std::string> texts = target_column(analysis, column, marks, form);
    for (std::size_t row = 0; row < texts.size(); ++row) {
      table.rows[row].push_back(std::move(texts[row]));
      table.tones[{row, column + 1}] = tone_of(analysis.cells(row, column), marks(row, column));
    }
  }
  return table;
}

}  // namespace

Section times_section(const Analysis& analysis, Length length) {
  if (analysis.cells.x_size() == 0 || analysis.cells.y_size() == 0) {
    return {.title = "Time per iteration", .items = {{"Nothing was measured."}}};
  }
  if (analysis.cells.y_size() == 1 && analysis.relative_to.empty()) {
    return {"Time per iteration",
            {percentile_table(analysis)},
            {{"Percentiles describe batch means: each sample is the mean time of one batch."}}};
  }
  Section section{
      "Time per iteration", {ratio_table(analysis, Form::Whole)}, method_items(analysis, length)};
  section.tables.front().narrower = {
      ratio_table(analysis, Form::NoInterval, "the intervals"),
      ratio_table(analysis, Form::RatioAlone, "the intervals, and the times beside ratios")};
  return section;
}

}  // namespace twintick::report
