#include "core/analysis/order.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Cell;

/// Empty if the target has no cold times.
Row cold_row(const Analysis& analysis, std::size_t column) {
  std::vector<double> factors;
  double largest = -1;
  std::string worst;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    const auto& summary = analysis.cells(row, column).summary;
    if (!summary || !summary->cold_over_warm) {
      continue;
    }
    factors.push_back(*summary->cold_over_warm);
    if (factors.back() > largest) {
      largest = factors.back();
      worst = text::format("{}: {} cold, {} warm", analysis.results->benchmarks[row].name,
                           time_text(summary->cold), time_text(summary->median));
    }
  }
  if (factors.empty()) {
    return {};
  }
  return {analysis.results->targets[column].name, ratio_text(analysis::median(factors)),
          ratio_text(largest), worst};
}

}  // namespace

Section rare_work_section(const Analysis& analysis) {
  Section section{"Rare work, which the times include"};
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    std::vector<std::string> unnamed;
    const auto add = [&](const std::string& targets, const std::string& finding) {
      section.items.push_back(
          {text::format("{}{}: {}.", analysis.results->benchmarks[row].name,
                        analysis.cells.y_size() > 1 ? " (" + targets + ")" : "", finding)});
    };
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      const Cell& cell = analysis.cells(row, column);
      if (cell.summary && cell.summary->pauses) {
        add(cell.measurement->target, pauses_text(*cell.summary->pauses));
      } else if (cell.summary &&
                 cell.measurement->rounds.front().spanned == model::Spanned::ForItself) {
        unnamed.push_back(cell.measurement->target);
      }
    }
    if (!unnamed.empty()) {
      add(joined(unnamed, ", "), "the time is the mean of a long call; no single pause stands out");
    }
  }
  return section;
}

Section throughput_section(const Analysis& analysis) {
  Table table{{{"benchmark"}}, {}};
  for (const model::Target& target : analysis.results->targets) {
    table.columns.push_back({target.name});
  }
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    Row texts{analysis.results->benchmarks[row].name};
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      const Cell& cell = analysis.cells(row, column);
      std::string text =
          cell.summary ? joined({throughput_text(*cell.summary), cell.measurement->label}, ", ")
                       : "";
      if (!text.empty()) {
        texts.resize(column + 1);
        texts.push_back(std::move(text));
      }
    }
    if (texts.size() > 1) {
      table.rows.push_back(std::move(texts));
    }
  }
  return {.title = "Throughput and labels", .tables = {std::move(table)}, .weight = Weight::Useful};
}

Section first_iteration_section(const Analysis& analysis) {
  Table table{
      {{"benchmark"}, {"target"}, {"first", Align::Right}, {"the rest", Align::Right}}, {}, 2};
  for (const Cell& cell : analysis.cells) {
    if (const auto& summary = cell.summary; summary && summary->first_iteration) {
      table.rows.push_back({cell.measurement->benchmark, cell.measurement->target,
                            time_text(summary->first_iteration), time_text(summary->median)});
    }
  }
  return {.title = "First iterations that are unlike the rest", .tables = {std::move(table)}};
}

Section cold_section(const Analysis& analysis) {
  Table table{{{"target"},
               {"median", Align::Right},
               {"largest", Align::Right},
               {"largest in", Align::Text}},
              {}};
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    if (Row row = cold_row(analysis, column); !row.empty()) {
      table.rows.push_back(std::move(row));
    }
  }
  return {.title = "Cold against warm: the first calls over the median",
          .tables = {std::move(table)},
          .weight = Weight::Background};
}

}  // namespace twintick::report
