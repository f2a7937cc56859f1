#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <system_error>
#include <vector>

#include "workloads/yield/scheduler/os_thread.h"
#include "workloads/yield/scheduler/processor.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A cooperative M:N scheduler for coroutines and fibers. Processor 0 is the OS thread that calls
/// `run`, and each of the others has an OS thread of its own.
class Scheduler {
 public:
  /// Every processor calls `on_tick` once in `yields_per_tick` yields. It stands in for a timer
  /// thread, which plain wasm cannot have.
  explicit Scheduler(std::size_t processors, std::function<void()> on_tick = {});
  /// Needs every thread that was unparked to have finished.
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// Starts the other processors and waits until they are up. After a failure, only destroy this.
  [[nodiscard]] std::error_code start();

  /// Takes on a new thread, parked, which first runs on `processor` unless another one is idle.
  /// Call it before `run` or from a user thread.
  void adopt(Thread& thread, std::size_t processor);

  /// Makes a parked thread ready. If it is awake, its next park returns at once instead; such
  /// permits do not add up. What the caller wrote before is visible after that park. Any user
  /// thread or OS thread may call this.
  void unpark(Thread& thread);

  /// Serves as processor 0 until every adopted thread has finished.
  void run();

  /// The yields that went through the ready queues. Only while no thread runs.
  [[nodiscard]] std::uint64_t yields() const;
  [[nodiscard]] std::size_t sleeping_processors() const;

 private:
  friend class Processor;

  [[nodiscard]] Processor& least_loaded() const;
  void ask_for_threads() const;
  void tick() const;
  void thread_finished();

  std::vector<std::unique_ptr<Processor>> processors_;
  std::function<void()> on_tick_;
  std::atomic<std::size_t> unfinished_threads_{0};
  /// Those with no load. It may lag, and only spares searches.
  std::atomic<int> idle_processors_;
  OsThreadGroup os_threads_;
};

}  // namespace twintick::workloads::yield::scheduler
