#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/ratio.h"
#include "core/analysis/readings.h"
#include "core/analysis/summary.h"
#include "core/analysis/warnings.h"
#include "model/grid.h"
#include "model/results.h"

namespace twintick::analysis {

/// One benchmark on one target.
struct Cell {
  std::size_t row = 0;
  std::size_t column = 0;
  /// As its benchmark's `thread_rule` counts it. Null if the run never reached it.
  const model::Measurement* measurement = nullptr;
  /// Holds it, where that differs from the one in the results.
  std::shared_ptr<const model::Measurement> recounted;
  /// Unlike the measurement's own, `Error` for a checksum that differs.
  model::Status status = model::Status::Skipped;
  std::string message = "not measured";
  /// Present exactly when the status is `Ok`.
  std::optional<Summary> summary;
  /// To the baseline or the reference, whose own is 1, of no rounds. Absent in a comparison.
  std::optional<Ratio> ratio;
  /// In joined runs: over the native time on the same machine.
  std::optional<Ratio> machine_ratio;
  /// In the order of the enumeration.
  std::vector<Warning> warnings;
  /// Its own, then those of its suite.
  Readings readings;
  /// What ran it, as a position in `Analysis::footprints`, if the results say.
  std::optional<std::size_t> footprint;
};

/// What one module costs in one column beside its time.
struct Footprint {
  std::size_t column = 0;
  const model::Module* module = nullptr;
  Readings readings = {};
  /// The benchmarks that it ran, rising.
  std::vector<std::size_t> rows = {};
  /// Where a target ran several builds of the module: the first one's position in the list, and
  /// the geometric mean of this one's times over its times.
  std::optional<std::size_t> first_build = {};
  std::optional<double> time = {};
  /// The columns of the builds that are clearly faster and no larger, or as fast and ship less.
  std::vector<std::size_t> beaten_by = {};
};

/// Benchmark by target, in the order of the results.
using Cells = model::Grid<Cell>;

/// From worst to best, which is the order of a report.
enum class Verdict { Regressed, Error, Inconclusive, Unchanged, Improved, Added, Removed, Skipped };

/// A check of a row that could not be made.
struct Lapse {
  std::string_view text;
  /// The narrowest reason that, if allowed, lets it through.
  model::Concern reason = model::Concern::Unchecked;

  auto operator<=>(const Lapse&) const = default;
};

/// One benchmark on one target of a comparison.
struct Change {
  std::size_t benchmark = 0;
  /// The position in `Comparison::sides`.
  std::size_t sides = 0;
  Verdict verdict = Verdict::Inconclusive;
  /// New over old.
  std::optional<Ratio> ratio;
  /// The times of the rounds that gave the ratio, or their means.
  Average average = Average::Median;
  std::optional<double> old_ns;
  std::optional<double> new_ns;
  /// Those rounds.
  RoundRange rounds = {};
  std::string message;
  /// Those of both sides, and those of the pair.
  std::vector<Warning> warnings;
  /// The one that this row was judged by.
  double margin = 0;
  /// Present if the row was among those tested for a regression.
  std::optional<double> p_regressed;
  /// It would fail the gate, and the policy lets it through.
  bool accepted = false;
  /// The policy lets its concerns through.
  bool excused = false;
  /// It looks slower, and the rounds that could confirm that are missing.
  bool untested = false;
  /// Empty unless both sides have times.
  std::vector<ReadingPair> readings;
  std::vector<model::Concern> concerns;
  /// What makes it `Unchecked`.
  std::vector<Lapse> lapses;
};

/// One target of a comparison.
struct ComparedTarget {
  std::size_t old_side = 0;
  std::size_t new_side = 0;
  bool paired = true;
};

/// The positive ratios of one column or compared target, less those of rows that did other work.
struct Overall {
  double geometric_mean = 1;
  std::size_t benchmarks = 0;
  bool paired = true;
  /// The row with the largest ratio.
  std::size_t worst_row = 0;
  Ratio worst;
};

/// Everything derived from results. It points into them, so they must outlive it.
struct Analysis {
  const model::Results* results = nullptr;
  std::size_t baseline = 0;
  /// If not empty, ratios divide by this benchmark and not by the baseline.
  std::string relative_to;
  Cells cells;
  /// By column.
  std::vector<Footprint> footprints;
  const figures::Weighing* weighing = nullptr;
  /// For a comparison: one per entry of its `sides`, and the changes with the worst first.
  std::vector<ComparedTarget> compared;
  std::vector<Change> changes;
  /// For each column, or each entry of `compared`. Absent where there is no ratio.
  std::vector<std::optional<Overall>> overall;
  /// A benchmark failed, or a comparison fails the gate.
  bool failed = false;

  [[nodiscard]] const Cell& old_cell(const Change& change) const {
    return cells(change.benchmark, compared[change.sides].old_side);
  }
  [[nodiscard]] const Cell& new_cell(const Change& change) const {
    return cells(change.benchmark, compared[change.sides].new_side);
  }
};

/// Of two cells with times; paired if they ran in lock-step and have a round in common.
std::optional<Ratio> ratio_between(const Cell& cell, const Cell& base, bool lock_step);

/// `baseline` is a position in `results.targets`.
Analysis analyse(const model::Results& results, std::size_t baseline,
                 const std::string& relative_to = "");

}  // namespace twintick::analysis
