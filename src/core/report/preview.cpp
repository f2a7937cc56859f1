#include "core/report/preview.h"

#include <algorithm>

#include "core/analysis/analysis.h"
#include "core/report/report.h"
#include "core/report/text/numbers.h"
#include "core/report/text/unicode.h"
#include "model/names.h"

namespace twintick::report {
namespace {

constexpr std::size_t widest_preview_name = 48;
/// As in "1.23 ms 0.123x !".
constexpr std::size_t preview_cell_width = 16;

std::string padded(const std::string& raw, std::size_t width) {
  const std::string text = printable(raw);
  return text + std::string(width + 2 - std::min(width, display_width(text)), ' ');
}

template <typename CellText>
std::string preview_line(const model::Results& results, const std::string& name,
                         PreviewWidths widths, CellText text_of) {
  std::string line = padded(name, widths.name);
  for (std::size_t column = 0; column < results.targets.size(); ++column) {
    const std::size_t title_width = display_width(printable(results.targets[column].name));
    const std::size_t width = std::max(preview_cell_width, title_width);
    if (column > 0 && widths.line > 0 && display_width(line) + width > widths.line) {
      break;
    }
    line += padded(text_of(column), width);
  }
  return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string preview_cell(const analysis::Analysis& analysis, std::size_t row, std::size_t column) {
  const analysis::Cell& cell = analysis.cells(row, column);
  if (!cell.summary) {
    return std::string(name_of(cell.status));
  }
  const bool has_ratio = cell.ratio && cell.ratio->rounds > 0;
  return joined({time_text(cell.summary->time, analysis.results->benchmarks[row].unit),
                 has_ratio ? ratio_text(cell.ratio->value) : "", cell.warnings.empty() ? "" : "!"},
                " ");
}

}  // namespace

PreviewWidths preview_widths(const std::vector<model::Benchmark>& benchmarks, std::size_t line) {
  std::size_t width = 0;
  for (const model::Benchmark& benchmark : benchmarks) {
    width = std::max(width, display_width(printable(benchmark.name)));
  }
  return {std::min(width, widest_preview_name), line};
}

std::string preview_heading(const model::Results& results, PreviewWidths widths) {
  return "Times of the first round alone (! has a warning); the report follows:\n" +
         preview_line(results, "", widths,
                      [&](std::size_t column) { return results.targets[column].name; });
}

std::string preview_rows(const model::Results& results, PreviewWidths widths) {
  const analysis::Analysis analysis =
      analysis::analyse(results, find_baseline(results, ""), results.relative_to);
  std::string text;
  for (std::size_t row = 0; row < results.benchmarks.size(); ++row) {
    text += preview_line(results, results.benchmarks[row].name, widths,
                         [&](std::size_t column) { return preview_cell(analysis, row, column); });
  }
  return text;
}

}  // namespace twintick::report
