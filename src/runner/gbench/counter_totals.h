#pragma once

#include "benchmark/detail/state.h"
#include "runner/measure/threads.h"

namespace twintick::gbench {

inline constexpr const char* bytes_counter = "bytes_per_second";
inline constexpr const char* items_counter = "items_per_second";

/// The counters of one call. Their flags apply to the sum over the threads, and an inverse cannot
/// be summed, so they are gathered here and reported once.
class CounterTotals {
 public:
  /// From each thread, after its function.
  void add(const benchmark::State& state);
  /// After all threads, to the first one's state. Leaves this empty for the next call.
  void report_to(State& first);

 private:
  measure::Mutex mutex_;
  benchmark::UserCounters sums_;
  double iterations_ = 0;
  double first_iterations_ = 0;
};

}  // namespace twintick::gbench
