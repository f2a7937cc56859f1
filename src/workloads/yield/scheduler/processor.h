#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "workloads/yield/scheduler/stealable_queue.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

class ExecutionContext;
class Scheduler;

/// A processor ticks at least once in this many yields and parks.
inline constexpr std::uint32_t switches_per_tick = 1024;

/// Runs user threads on one OS thread.
///
/// Processors call each other: every few ticks, and all the time while they are idle. One that
/// answers gives away its surplus. One that does not is stuck in a thread, and is robbed of the
/// rest.
class Processor {
 public:
  Processor(Scheduler& scheduler, std::size_t index);

  /// Runs threads, and sleeps while there are none, until it is dismissed and has none.
  void run();

  /// The processor of the user thread that calls this. Null outside of user threads.
  [[nodiscard]] static Processor* current();
  [[nodiscard]] bool belongs_to(const Scheduler& scheduler) const {
    return &scheduler == &scheduler_;
  }

  // For the running thread.

  /// Queues a thread that it has woken.
  [[gnu::always_inline]] void make_ready(Thread& thread) {
    queue_.close();
    queue_.threads().push_back(thread);
    queue_.open();
  }

  /// If it has a stack: counts its yield and returns the thread that it should switch straight to.
  /// Null, and nothing is counted, if it must return to `run`. Either way the queue is closed,
  /// since nobody may take a thread that is still on its stack.
  [[gnu::always_inline]] Thread* hand_over(Thread& running) {
    if (!queue_.close() || switches_left_ == 1) [[unlikely]] {
      return nullptr;
    }
    Thread& next = *running.next_;
    if (&next == &running || !next.has_stack()) [[unlikely]] {
      return nullptr;
    }
    --switches_left_;
    next.processor_ = this;
    return &queue_.threads().rotate(running);
  }

  /// If it has a stack: the first thing to do after every switch to it.
  [[gnu::always_inline]] void take_over() {
    if (!queue_.open()) [[unlikely]] {
      advertise_surplus();
    }
  }

  /// If it has a stack: where this processor's loop waits for it.
  [[nodiscard]] ExecutionContext& loop() const { return *loop_; }
  void set_loop(ExecutionContext& loop) { loop_ = &loop; }

  // Only after `run` has returned.

  [[nodiscard]] std::uint64_t yields() const {
    return switches_granted_ - switches_left_ - parks_ - endings_;
  }
  [[nodiscard]] std::uint64_t parks() const { return parks_; }

  // For any OS thread.

  /// Takes all of `threads`, which are ready.
  void receive(ReadyQueue& threads);
  [[nodiscard]] std::size_t load() const { return queue_.load(); }
  /// False if it was awake.
  bool wake();
  void dismiss();

 private:
  void run_threads();
  bool serve_yields(Thread& first);
  void serve_request(Thread& thread);

  void advertise_surplus();
  void answer();
  void be_alert();
  void tick_after(std::uint32_t switches);
  void tick();
  void share_surplus();
  void steal_unless_answered(Processor& other, StealableQueue::Call call);

  bool wait_for_threads();
  bool search();
  bool sleep_unless_found();

  Scheduler& scheduler_;
  /// Until the next tick. A yield counts in nothing else.
  std::uint32_t switches_left_ = switches_per_tick;
  std::uint64_t switches_granted_ = switches_per_tick;
  std::uint64_t parks_ = 0;
  std::uint64_t endings_ = 0;
  ExecutionContext* loop_ = nullptr;
  std::uint32_t tick_interval_ = switches_per_tick;
  std::uint64_t calm_ticks_ = 0;
  /// The processor that was called last, or else this one.
  std::size_t watched_;
  StealableQueue::Call watched_call_ = 0;

  StealableQueue queue_;

  std::mutex sleep_mutex_;
  std::condition_variable wake_up_;
  bool asleep_ = false;
  std::atomic<bool> dismissed_{false};
};

}  // namespace twintick::workloads::yield::scheduler
