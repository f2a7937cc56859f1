#pragma once

#include <cstdint>
#include <limits>

#include "runner/measure/trial.h"

namespace twintick::measure {

/// `iterations` times `factor`, rounded up, and within the bounds of a count.
std::uint64_t scaled(std::uint64_t iterations, double factor);

/// Finds the count of iterations that makes a batch long enough to time: 1 ms and 100 steps of the
/// clock at the least.
class BatchSize {
 public:
  BatchSize(double step_ns, double min_ns, std::uint64_t first_count);

  /// The count for the next short call.
  [[nodiscard]] std::uint64_t iterations() const { return iterations_; }
  void keep_at_least(std::uint64_t iterations);

  /// Adjusts the count to a call that used it. Returns whether that call was long enough. With
  /// `worth_setup`, calls that are dear to set up are made longer.
  bool observe(const Trial& trial, bool worth_setup);

  /// The count for a slice, whose iterations cost `slowdown` times those of `timing`.
  [[nodiscard]] std::uint64_t for_slice(const Timing& timing, double slowdown) const;

 private:
  [[nodiscard]] double factor_to_reach(double target_ns, const Timing& timing) const;
  void shrink(const Trial& trial, double target_ns);

  double step_ns_;
  double floor_ns_;
  std::uint64_t iterations_;
  std::uint64_t least_ = 1;
  double setup_ns_ = std::numeric_limits<double>::infinity();
  int oversized_in_a_row_ = 0;
};

}  // namespace twintick::measure
