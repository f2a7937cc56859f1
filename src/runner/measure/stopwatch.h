#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "runner/measure/machine.h"

namespace twintick::measure {

/// Times the loop of one call, on one thread or on several that start together. Thread 0 reads
/// the clock for all, since the clocks of wasm threads need not agree.
class Stopwatch {
 public:
  using Instruments = std::vector<std::unique_ptr<Instrument>>;

  Stopwatch(Machine& machine, const Instruments& instruments, int threads);

  /// Every thread calls each once. They return when all threads have.
  void start(int thread);
  void stop(int thread);
  /// Stands in for both calls of a thread that could not be created.
  void excuse_thread();

  /// Returns the time to give to `resume`, which returns the length of the pause.
  Ticks pause();
  Ticks resume(Ticks paused_at);

  [[nodiscard]] Ticks span() const { return stopped_at_ - started_at_; }
  [[nodiscard]] std::optional<double> cpu_ns() const { return cpu_ns_; }

 private:
  void start_meters();
  void stop_meters();

  Machine& machine_;
  Clock& clock_;
  const Instruments& instruments_;
  int threads_;
  Ticks started_at_ = 0;
  Ticks stopped_at_ = 0;
  std::optional<double> cpu_at_start_;
  std::optional<double> cpu_ns_;

  std::atomic<int> ready_{0};
  std::atomic<bool> running_{false};
  std::mutex mutex_;
  std::condition_variable changed_;
  int finished_ = 0;
  bool stopped_ = false;
};

}  // namespace twintick::measure
