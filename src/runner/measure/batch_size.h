#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "runner/measure/call.h"

namespace twintick::measure {

/// Finds the count of iterations that makes a batch long enough to time: 1 ms and 100 steps of the
/// clock at the least.
class BatchSize {
 public:
  BatchSize(double step_ns, double min_ns, std::optional<std::uint64_t> fixed);

  [[nodiscard]] std::uint64_t iterations() const { return iterations_; }
  [[nodiscard]] bool fixed() const { return fixed_; }

  /// Adjusts the count to a call that used it. Returns whether that call was long enough.
  bool observe(const Timing& timing);

 private:
  [[nodiscard]] double target_ns() const;
  void grow(const Timing& timing);
  void shrink(const Timing& timing);

  double step_ns_;
  double floor_ns_;
  bool fixed_;
  std::uint64_t iterations_;
  double setup_ns_ = std::numeric_limits<double>::infinity();
  int oversized_in_a_row_ = 0;
};

}  // namespace twintick::measure
