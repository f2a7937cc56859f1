#include "core/analysis/overall.h"

#include <algorithm>

#include "core/analysis/logarithm.h"
#include "core/analysis/policy.h"

namespace twintick::analysis {
namespace {

struct RowRatio {
  std::size_t row = 0;
  Ratio ratio;
};

std::optional<Overall> overall_of(std::vector<RowRatio> rows) {
  // What others are divided by has a ratio of no rounds.
  std::erase_if(rows, [](const RowRatio& r) { return r.ratio.rounds == 0 || r.ratio.value <= 0; });
  if (rows.empty()) {
    return std::nullopt;
  }
  const auto value_of = [](const RowRatio& each) { return each.ratio.value; };
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), value_of);
  const RowRatio& worst = *std::ranges::max_element(rows, {}, value_of);
  return {{.geometric_mean = geometric_mean(values),
           .benchmarks = rows.size(),
           .paired = std::ranges::all_of(rows, [](const RowRatio& r) { return r.ratio.paired; }),
           .worst_row = worst.row,
           .worst = worst.ratio}};
}

std::vector<std::vector<RowRatio>> ratios_of_comparison(const Analysis& analysis) {
  std::vector<std::vector<RowRatio>> columns(analysis.compared.size());
  for (const Change& change : analysis.changes) {
    if (change.ratio && !work_changed(change)) {
      columns[change.sides].push_back({change.benchmark, *change.ratio});
    }
  }
  return columns;
}

std::vector<std::vector<RowRatio>> ratios_of_run(const Cells& cells) {
  std::vector<std::vector<RowRatio>> columns(cells.y_size());
  for (const Cell& cell : cells) {
    if (cell.ratio && std::ranges::count(cell.warnings, Warning::MissingInput) == 0) {
      columns[cell.column].push_back({cell.row, *cell.ratio});
    }
  }
  return columns;
}

}  // namespace

void add_overall(Analysis& analysis) {
  for (auto& rows : analysis.results->comparison ? ratios_of_comparison(analysis)
                                                 : ratios_of_run(analysis.cells)) {
    // Its whole counts already.
    std::erase_if(rows, [&](const RowRatio& each) {
      return analysis.results->benchmarks[each.row].kind == model::RowKind::Phase;
    });
    analysis.overall.push_back(overall_of(std::move(rows)));
  }
}

}  // namespace twintick::analysis
