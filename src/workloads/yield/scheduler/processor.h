#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "workloads/yield/scheduler/ready_queue.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

class Scheduler;

/// A processor looks at the others' loads, and ticks, once in this many yields.
inline constexpr std::uint64_t yields_per_tick = 1024;

/// Runs user threads on one OS thread.
///
/// Nobody else touches its ready queue, so a yield needs no lock and no atomic write. Threads
/// arrive through an inbox, and leave when the processor itself gives them to one with less load.
class Processor {
 public:
  explicit Processor(Scheduler& scheduler) : scheduler_(scheduler) {}

  /// Runs threads, and sleeps while there are none, until it is dismissed and has none.
  void run();

  /// For the running thread, which has a stack: counts its yield and returns the thread that it
  /// should switch straight to. Null, and nothing is counted, if it must return to `run`.
  [[gnu::always_inline]] Thread* hand_over(Thread& running) {
    const Thread& next = *running.next_;
    if (loop_is_due() || &next == &running || !next.has_stack()) [[unlikely]] {
      return nullptr;
    }
    return &count_yield(running);
  }

  /// Only while no thread runs.
  [[nodiscard]] std::uint64_t yields() const { return yields_; }

  // Any OS thread may call the rest.

  /// Takes all of `threads`, which are ready and whose processor is already this one.
  void receive(ReadyQueue& threads);
  /// The threads that are running, ready or in the inbox.
  [[nodiscard]] std::size_t load() const { return load_.load(); }
  /// Makes the processor balance its load at its next switch.
  void ask_to_share() { attention_.store(true); }
  void dismiss();
  [[nodiscard]] bool is_asleep();

 private:
  [[nodiscard]] [[gnu::always_inline]] bool loop_is_due() const {
    if ((yields_ + 1) % yields_per_tick == 0) [[unlikely]] {
      return true;
    }
    return attention_.load(std::memory_order_relaxed);
  }

  /// Returns the next thread.
  [[gnu::always_inline]] Thread& count_yield(Thread& running) {
    ++yields_;
    return queue_.rotate(running);
  }

  void run_threads();
  void retire(Thread& thread);
  void empty_inbox();
  void share_surplus();
  void shed_load(std::size_t threads);
  bool wait_for_threads();

  Scheduler& scheduler_;
  ReadyQueue queue_;
  std::uint64_t yields_ = 0;

  // What other processors read and write. A yield only reads `attention_`.
  alignas(no_false_sharing) std::atomic<bool> attention_{false};
  std::atomic<std::size_t> load_{0};
  std::mutex mutex_;
  std::condition_variable wake_up_;
  ReadyQueue inbox_;
  bool asleep_ = false;
  bool dismissed_ = false;
};

}  // namespace twintick::workloads::yield::scheduler
