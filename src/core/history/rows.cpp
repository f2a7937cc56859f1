#include "core/history/rows.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/analysis.h"
#include "core/history/record_fields.h"

namespace twintick::history {
namespace {

/// To six digits, which is far finer than the noise, and keeps the file small.
double rounded(double value) {
  double scale = 1;
  while (value > 0 && value * scale < 1e5 && scale < 1e20) {
    scale *= 10;
  }
  return std::round(value * scale) / scale;
}

Side side_of(const analysis::Cell& cell) {
  if (!cell.summary) {
    const bool absent = cell.measurement != nullptr &&
                        cell.measurement->skip_reason == model::SkipReason::NotRegistered;
    return {.failure = absent ? "" : cell.message.empty() ? "no reason given" : cell.message};
  }
  if (cell.summary->time == 0) {
    return {.failure = "its time is zero"};
  }
  Side side{rounded(cell.summary->time)};
  for (const std::string_view name : kept_figures) {
    if (const figures::Reading* reading = analysis::find_reading(cell.readings, name)) {
      side.figures.push_back({std::string(name), rounded(reading->value.value())});
    }
  }
  return side;
}

Row row_of(const analysis::Analysis& analysis, const analysis::Change& change) {
  const model::Results& results = *analysis.results;
  const analysis::Cell& old_cell = analysis.old_cell(change);
  const analysis::Cell& new_cell = analysis.new_cell(change);
  Row row{results.benchmarks[change.benchmark].name,
          results.comparison.value().sides[change.sides].target, side_of(old_cell),
          side_of(new_cell)};
  if (!row.old_side.time_ns || !row.new_side.time_ns) {
    return row;
  }
  const analysis::Evidence evidence =
      analysis::paired_evidence(*new_cell.measurement, *old_cell.measurement, {}, change.average);
  for (const double ratio : evidence.ascending) {
    constexpr double most = model::most_history_ratio / 10;
    row.ratios.push_back(rounded(std::clamp(ratio, 1 / most, most)));
  }
  row.other_work = std::ranges::any_of(change.concerns, [](model::Concern concern) {
    return concern == model::Concern::Checksum || concern == model::Concern::Inputs;
  });
  return row;
}

}  // namespace

std::vector<Row> rows_of(const model::Results& results) {
  analysis::Analysis analysis = analysis::analyse(results, 0);
  std::ranges::sort(analysis.changes, {}, [](const analysis::Change& change) {
    return std::pair(change.benchmark, change.sides);
  });
  std::vector<Row> rows;
  rows.reserve(analysis.changes.size());
  for (const analysis::Change& change : analysis.changes) {
    rows.push_back(row_of(analysis, change));
  }
  return rows;
}

}  // namespace twintick::history
