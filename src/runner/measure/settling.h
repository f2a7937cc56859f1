#pragma once

#include <cstdint>
#include <optional>

#include "model/plan.h"
#include "runner/measure/trial.h"

namespace twintick::measure {

/// Follows long, sliced calls to find how far into one the time per iteration stops changing. The
/// start differs where set-up left the caches cold, where a table is still filling, or where a
/// seeded loop replays what the call before it left in the caches.
class Settling {
 public:
  /// A batch this long is a long call by itself.
  static constexpr double max_batch_ns = 30e6;

  /// `warm` is a typical short call.
  Settling(const Trial& warm, std::uint64_t batch, bool quick);

  /// The count of the next call; empty when no more is needed.
  [[nodiscard]] std::optional<std::uint64_t> next_call() const { return next_call_; }
  void observe(const Trial& trial, std::span<const Timing> slices, model::Calibration& calibration);

 private:
  void plan(const Trial& last);

  double wanted_ns_;
  bool last_try_;
  std::optional<std::uint64_t> next_call_;
  /// Which way the figure of an early stop erred, in the first call of full length.
  std::optional<model::Bias> suspected_;
};

}  // namespace twintick::measure
