#pragma once

#include <cstdint>
#include <optional>

#include "model/plan.h"
#include "runner/measure/trial.h"

namespace twintick::measure {

/// For a benchmark whose samples are whole calls: compares them with a long call, and lengthens
/// them if the two disagree. If that does not help, or the count is fixed, says which way they err.
class CallLength {
 public:
  /// `warm` is a typical short call.
  CallLength(const Trial& warm, bool fixed);

  /// The count of the next call; empty when no more is needed.
  [[nodiscard]] std::optional<std::uint64_t> next_call() const { return next_call_; }
  void observe(const Trial& trial, model::Calibration& calibration);

 private:
  void disagree(model::Bias bias, model::Calibration& calibration);

  /// The latest call of each length.
  struct Length {
    std::uint64_t iterations = 0;
    double ns_per_iteration = 0;
  };

  Length short_;
  Length long_;
  int long_calls_ = 0;
  bool may_lengthen_;
  std::optional<std::uint64_t> next_call_;
};

}  // namespace twintick::measure
