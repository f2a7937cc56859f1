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
#include "workloads/yield/scheduler/solitude.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

struct Switches {
  std::uint64_t yields = 0;
  std::uint64_t parks = 0;
};

/// A cooperative M:N scheduler for coroutines and fibers. Processor 0 is the OS thread that calls
/// `run`, and each of the others has an OS thread of its own.
class Scheduler {
 public:
  /// Every processor calls `on_tick` at least once in `switches_per_tick` switches. It stands in
  /// for a timer thread, which plain wasm cannot have.
  explicit Scheduler(std::size_t processors, std::function<void()> on_tick = {});
  /// Needs every thread that was unparked to have finished.
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// Starts the other processors and waits until they are up. After a failure, only destroy this.
  [[nodiscard]] std::error_code start();

  /// Takes on a new thread, parked, as if it had last run on `processor`.
  /// Call it before `run` or from a user thread.
  void adopt(Thread& thread, std::size_t processor);

  /// Makes a parked thread ready. If it is awake, its next park returns at once instead; such
  /// permits do not add up. What the caller wrote before is visible after that park. A user thread
  /// queues it on its own processor, and any other caller on the one where it last ran.
  void unpark(Thread& thread) {
    if (thread.awaken_or_permit(solitude_)) [[likely]] {
      make_ready(thread);
    }
  }

  /// Serves as processor 0 until every adopted thread has finished.
  void run();

  /// After the last `run`: ends the other processors, and returns what threads asked of them all.
  /// Until it has ended, a processor may change its counters even though no thread runs.
  Switches stop();

  [[nodiscard]] std::size_t sleeping_processors() const { return sleepers_.load(); }

 private:
  friend class Processor;
  friend class Semaphore;

  /// Queues a thread that is in no queue, where `unpark` says.
  void make_ready(Thread& thread);
  void send_back(Thread& thread);
  [[nodiscard]] Processor& least_loaded() const;
  /// Wakes a processor to search for threads, unless one is at it.
  void ensure_searcher() const {
    if (sleepers_.load() > 0 && searchers_.load() == 0) [[unlikely]] {
      wake_one();
    }
  }
  void wake_one() const;
  void tick() const;
  void thread_finished();

  std::vector<std::unique_ptr<Processor>> processors_;
  std::function<void()> on_tick_;
  /// There may be thieves, and they have no remote fence.
  bool always_fenced_;
  /// Guards the parking of threads and the semaphores, while one OS thread does everything.
  Solitude solitude_;
  std::atomic<std::size_t> unfinished_threads_{0};
  /// Each idle processor is one or the other.
  std::atomic<std::size_t> sleepers_{0};
  std::atomic<std::size_t> searchers_{0};
  OsThreadGroup os_threads_;
};

}  // namespace twintick::workloads::yield::scheduler
