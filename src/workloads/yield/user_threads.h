#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "workloads/yield/kinds.h"
#include "workloads/yield/scheduler/coroutine.h"
#include "workloads/yield/scheduler/scheduler.h"

namespace twintick::workloads::yield {

/// One timed run of coroutines or fibers, which count in `tally`, on a new scheduler.
class UserThreads {
 public:
  using ThreadAt = std::function<scheduler::Thread&(std::size_t)>;

  UserThreads(State& state, const Load& load, Tally& tally);

  [[nodiscard]] scheduler::Scheduler& scheduler() { return scheduler_; }

  /// Calls `make` for each thread of the load. False if the benchmark was skipped for want of
  /// memory, be it that of the tally or, if `has_memory` is false, that of the caller.
  [[nodiscard]] bool make_coroutines(const std::function<scheduler::Coroutine(std::size_t)>& make,
                                     bool has_memory = true);
  /// Those that `make_coroutines` made.
  [[nodiscard]] ThreadAt coroutines() const;

  /// Starts the clock, unparks every `stride`th thread and waits for all to end. The others must be
  /// unparked by these.
  Outcome time(const ThreadAt& thread_at, std::size_t stride = 1);
  /// For threads that count nothing but their yields.
  Outcome time_yields(const ThreadAt& thread_at);

  /// What the scheduler made during `time`.
  [[nodiscard]] const scheduler::Switches& switches() const { return switches_; }
  /// Whether the threads' count of `switches`, such as "yields", is the scheduler's. If not, the
  /// benchmark fails.
  [[nodiscard]] bool agree(const char* switches, std::uint64_t counted, std::uint64_t made);

 private:
  State& state_;
  const Load& load_;
  Tally& tally_;
  Array<scheduler::Coroutine> coroutines_;
  scheduler::Scheduler scheduler_;
  scheduler::Switches switches_;
};

/// Skips the benchmark. `plural` is what the threads are.
Outcome refuse_for_memory(State& state, const Load& load, const char* plural);

}  // namespace twintick::workloads::yield
