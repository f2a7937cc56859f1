#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "core/analysis/order.h"
#include "core/analysis/rank_tests.h"
#include "model/results.h"

namespace twintick::analysis {

struct Interval {
  double low = 0;
  double high = 0;
};

/// One time over another. All its figures are finite.
struct Ratio {
  double value = 0;
  /// Covers the truth at least 95 times in 100. Absent when the rounds are too few for that.
  std::optional<Interval> interval;
  bool paired = true;
  /// Unpaired: of the side with fewer.
  std::size_t rounds = 0;
};

/// Ratios, and the distribution of how many of them lie below the truth. The round is the unit:
/// samples of one process share its luck, and counting them would overstate what is known.
struct Evidence {
  std::vector<double> ascending;
  Cumulative below_truth;
  bool paired = true;
  std::size_t rounds = 0;

  /// Absent without rounds, or if the divisor is zero.
  [[nodiscard]] std::optional<Ratio> ratio() const;
  /// The one-sided p-value for a true ratio above `threshold`. Ties count against it.
  [[nodiscard]] double p_above(double threshold) const;
};

/// Round indices from `first` up to, but without, `end`.
struct RoundRange {
  std::uint64_t first = 0;
  std::uint64_t end = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] bool holds(const model::Round& round) const {
    return round.index >= first && round.index < end;
  }
};

/// A sign test. For each round that both have, the median ratio of neighbouring samples; or, for
/// means and where either is spanned, the ratio of the rounds' averages.
Evidence paired_evidence(const model::Measurement& dividend, const model::Measurement& divisor,
                         RoundRange range = {}, Average average = Average::Median);

/// Each round's average over each of the other's: a rank-sum test.
Evidence unpaired_evidence(const model::Measurement& dividend, const model::Measurement& divisor,
                           Average average = Average::Median);

bool sampled_in_lock_step(const model::Target& one, const model::Target& other);

}  // namespace twintick::analysis
