#pragma once

#include <atomic>
#include <optional>

#include "runner/measure/machine.h"
#include "runner/measure/threads.h"

namespace twintick::measure {

/// Times the loop of one call, on one thread or on several that start together. Thread 0 reads
/// the clock for all, since the clocks of wasm threads need not agree.
class Stopwatch {
 public:
  Stopwatch(Machine& machine, const Instruments& instruments, int threads);

  /// Each of several threads calls each once, and they return when all have. A thread that is
  /// alone calls them for every slice.
  void start(int thread);
  void stop(int thread);
  /// Before the first start: a thread could not be created.
  void excuse_thread() { --others_; }

  /// Returns the time to give to `resume`, which returns the length of the pause.
  Ticks pause();
  Ticks resume(Ticks paused_at);

  /// Over all slices so far.
  [[nodiscard]] Ticks span() const { return span_; }
  [[nodiscard]] std::optional<double> cpu_ns() const { return cpu_ns_; }

 private:
  void end_span();
  void start_meters();
  void stop_meters();

  Machine& machine_;
  Clock& clock_;
  const Instruments& instruments_;
  int threads_;
  int others_;
  Ticks started_at_ = 0;
  Ticks span_ = 0;
  std::optional<double> cpu_at_start_;
  std::optional<double> cpu_ns_;

  std::atomic<int> ready_{0};
  std::atomic<bool> running_{false};
  Mutex mutex_;
  int finished_ = 0;
  bool stopped_ = false;
};

}  // namespace twintick::measure
