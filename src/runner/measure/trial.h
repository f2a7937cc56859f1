#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runner/measure/call.h"

namespace twintick::measure {

/// No change in the machine's speed is this large, so a factor past it needs no confirming.
inline constexpr double beyond_doubt = 3;

/// What a call that gives no sample shows about the benchmark.
struct Trial {
  std::uint64_t requested = 0;
  /// The first iteration, where it was timed apart and others followed.
  std::optional<Timing> first;
  /// All the rest.
  Timing steady;
  double call_ns = 0;
  double background_ns = 0;
  bool sliceable = false;

  /// What a call costs however short it is: the set-up, and the first iteration.
  [[nodiscard]] double overhead_ns() const { return call_ns - steady.loop_ns; }
  /// Calls have to be few.
  [[nodiscard]] bool dear() const { return overhead_ns() > 10e6; }
  /// The same, with the first iteration counted among the rest.
  [[nodiscard]] Trial whole() const;
};

/// A call that was not sliced.
Trial whole_trial(const CallResult& result);

/// Cuts a trial call into its first iteration and equal slices.
class TrialSlicer {
 public:
  TrialSlicer(bool first_apart, std::uint64_t count) : first_apart_(first_apart), count_(count) {}

  void take(const Timing& slice) { slices_.push_back(slice); }
  std::uint64_t next_count(std::uint64_t left);

  /// Once, after the call.
  Trial finish(const CallResult& result);
  /// Then: the parts of the trial's `steady`.
  [[nodiscard]] std::span<const Timing> slices() const { return slices_; }

 private:
  bool first_apart_;
  std::uint64_t count_;
  std::vector<Timing> slices_;
};

}  // namespace twintick::measure
