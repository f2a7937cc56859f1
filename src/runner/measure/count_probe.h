#pragma once

#include <cstdint>
#include <limits>

#include "runner/measure/call.h"

namespace twintick::measure {

/// Finds out whether the time per iteration depends on the size of the batch, as it does when a
/// container keeps growing. Targets with different batch sizes would then not be comparable.
class CountProbe {
 public:
  /// `full` is a typical warm batch.
  explicit CountProbe(const Timing& full);

  [[nodiscard]] bool done() const { return done_; }
  /// The count for the next call.
  [[nodiscard]] std::uint64_t iterations() const;
  void observe(const Timing& timing);
  [[nodiscard]] bool dependent() const { return dependent_; }

 private:
  std::uint64_t full_iterations_;
  double full_ns_;
  double small_ns_ = std::numeric_limits<double>::infinity();
  int calls_ = 0;
  bool done_;
  bool dependent_ = false;
};

}  // namespace twintick::measure
