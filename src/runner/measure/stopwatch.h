#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "runner/measure/machine.h"
#include "runner/measure/threads.h"

namespace twintick::measure {

/// Times the slices of one call, on one thread or on several that start each together. Thread 0
/// reads the clock for all, since the clocks of wasm threads need not agree.
class Stopwatch {
 public:
  using Instruments = std::vector<std::unique_ptr<Instrument>>;

  Stopwatch(Machine& machine, const Instruments& instruments, int threads);

  /// Every thread calls each once a slice. They return when all threads have, except that the
  /// others stay in `stop` until thread 0 calls `release`.
  void start(int thread);
  void stop(int thread);
  void release();
  /// Before the first start: a thread could not be created.
  void excuse_thread() { --others_; }

  /// Returns the time to give to `resume`, which returns the length of the pause.
  Ticks pause();
  Ticks resume(Ticks paused_at);

  /// Over all slices so far.
  [[nodiscard]] Ticks span() const { return span_; }
  [[nodiscard]] std::optional<double> cpu_ns() const { return cpu_ns_; }

 private:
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
  std::atomic<std::uint64_t> starts_{0};
  Mutex mutex_;
  int finished_ = 0;
  std::uint64_t releases_ = 0;
};

}  // namespace twintick::measure
