#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "model/results.h"

// Heavy iterations show as spikes in a row of batches. So do the machine's own interruptions:
// nothing here tells the two apart, but for CPU time.

namespace twintick::analysis {

/// Pauses that are a smaller share of the time are left to the noise.
inline constexpr double least_rare_share = 0.04;

/// `Busy` leaves out the time in which the process did not run, where that is known.
enum class Count { Elapsed, Busy };

double counted_ns(const model::Sample& sample, Count count);

/// What each of some successive batches took beyond the level of its neighbours. A change in the
/// machine's speed that lasts moves the level, and so is no spike.
class Spikes {
 public:
  /// Of at least one batch.
  Spikes(std::span<const model::Sample> batches, Count count);

  [[nodiscard]] double total_ns() const { return total_ns_; }
  /// By what share of their median the batches' mean differs from it, changes of level aside.
  [[nodiscard]] double skew() const;
  /// Only those that more than double their batch, which then holds no second one in its level.
  [[nodiscard]] Spikes tall() const;
  [[nodiscard]] double excess_ns() const;
  /// The part of the excess that `other` has in the same batches.
  [[nodiscard]] double excess_shared_with(const Spikes& other) const;
  /// The places of the largest, as many as add up to `ns`, and of all that are of their order.
  [[nodiscard]] std::vector<std::size_t> heaviest(double ns) const;
  [[nodiscard]] double excess_at(std::size_t batch) const { return excess_ns_[batch]; }

 private:
  /// Each batch over its level.
  std::vector<double> heights_;
  std::vector<double> excess_ns_;
  double total_ns_ = 0;
};

/// The rare heavy iterations of a benchmark on one target.
struct Pauses {
  /// What one of them takes beyond an ordinary iteration.
  double ns = 0;
  /// Of all the time, from 0 to 1.
  double share = 0;
  /// There is one in about so many iterations.
  double every = 0;
};

/// Medians over the rounds that were spanned for rare work of their own, if most rounds show any.
std::optional<Pauses> pauses_in(std::span<const model::Round> rounds);

}  // namespace twintick::analysis
