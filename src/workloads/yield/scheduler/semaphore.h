#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <thread>

#include "workloads/yield/scheduler/scheduler.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A counting semaphore for user threads, which starts at zero. Nothing else may unpark a thread
/// that waits on one.
class Semaphore {
 public:
  /// Unparks the longest waiter, or lets the next one pass.
  void signal(Scheduler& scheduler) {
    std::unique_lock lock(lock_);
    Thread* const waiter = first_;
    if (waiter == nullptr) {
      ++passes_;
      return;
    }
    first_ = waiter == last_ ? nullptr : waiter->next_waiter_;
    lock.unlock();
    scheduler.unpark(*waiter);
  }

  /// The first half of a wait. If it returns false, `thread` must park or already be parked.
  bool pass_or_enlist(Thread& thread) {
    const std::lock_guard lock(lock_);
    if (passes_ > 0) {
      --passes_;
      return true;
    }
    (first_ == nullptr ? first_ : last_->next_waiter_) = &thread;
    last_ = &thread;
    return false;
  }

  /// Whether its signals and waits have cancelled out. Only while nobody uses it.
  [[nodiscard]] bool is_balanced() const { return passes_ == 0 && first_ == nullptr; }

 private:
  /// It is held for a few instructions, so a long wait means that the holder has lost its core.
  class SpinLock {
   public:
    void lock() {
      while (held_.exchange(true, std::memory_order_acquire))
        [[unlikely]] {
          for (unsigned polls = 1; held_.load(std::memory_order_relaxed); ++polls) {
            if (polls % polls_per_os_yield == 0) {
              std::this_thread::yield();
            }
          }
        }
    }
    void unlock() { held_.store(false, std::memory_order_release); }

   private:
    static constexpr unsigned polls_per_os_yield = 1U << 16U;

    std::atomic<bool> held_{false};
  };

  SpinLock lock_;
  std::size_t passes_ = 0;
  Thread* first_ = nullptr;
  Thread* last_ = nullptr;
};

}  // namespace twintick::workloads::yield::scheduler
