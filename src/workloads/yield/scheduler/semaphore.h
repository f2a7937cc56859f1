#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <thread>
#include <type_traits>

#include "workloads/yield/scheduler/atomic_stores.h"
#include "workloads/yield/scheduler/scheduler.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A counting semaphore for the user threads of one scheduler, which starts at zero.
///
/// A thread joins the waiters only once it has left its processor. So the lock alone hands it to
/// whoever signals, and a wait leaves the permit of `Scheduler::unpark` as it is.
class Semaphore {
 public:
  /// Makes the longest waiter ready, or lets the next one pass.
  void signal(Scheduler& scheduler) {
    const auto take = [this] { return take_waiter_or_keep_pass(); };
    if (Thread* const waiter = guarded(scheduler.solitude_, take)) [[likely]] {
      scheduler.make_ready(*waiter);
    }
  }

  /// The first half of a wait. If it returns false, the thread must ask its processor for the rest.
  bool try_pass() {
    if (passes() == 0) [[likely]] {
      return false;
    }
    const std::lock_guard lock(lock_);
    return take_pass();
  }

  /// The second half, for a thread that is in no queue. True if a signal has come meanwhile.
  [[gnu::always_inline]] bool pass_or_enlist(Thread& thread, Solitude& solitude) {
    return guarded(solitude, [&] {
      if (take_pass()) [[unlikely]] {
        return true;
      }
      enlist(thread);
      return false;
    });
  }

  /// Lets a new thread start out waiting, in place of parked. Only before the first signal.
  void start_waiting(Thread& thread) {
    thread.parking_.store(Thread::Parking::Awake);
    enlist(thread);
  }

  /// Whether its signals and waits have cancelled out. Only while nobody uses it.
  [[nodiscard]] bool is_balanced() const { return passes() == 0 && first_ == nullptr; }

 private:
  /// It is held for a few instructions, so a long wait means that the holder has lost its core.
  class SpinLock {
   public:
    void lock() {
      if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]] {
        wait_and_lock();
      }
    }
    void unlock() { store_release(held_, false); }

   private:
    static constexpr unsigned polls_per_os_yield = 1U << 16U;

    [[gnu::noinline]] void wait_and_lock() noexcept {
      do {
        for (unsigned polls = 1; held_.load(std::memory_order_relaxed); ++polls) {
          if (polls % polls_per_os_yield == 0) {
            std::this_thread::yield();
          }
        }
      } while (held_.exchange(true, std::memory_order_acquire));
    }

    std::atomic<bool> held_{false};
  };

  [[nodiscard]] std::size_t passes() const { return passes_.load(std::memory_order_relaxed); }

  template <typename Change>
  [[gnu::always_inline]] std::invoke_result_t<Change> guarded(Solitude& solitude, Change change) {
    return solitude.either(change, [&] {
      const std::lock_guard lock(lock_);
      return change();
    });
  }

  void enlist(Thread& thread) {
    thread.next_ = nullptr;
    (first_ == nullptr ? first_ : last_->next_) = &thread;
    last_ = &thread;
  }

  Thread* take_waiter_or_keep_pass() {
    Thread* const waiter = first_;
    if (waiter == nullptr) [[unlikely]] {
      store_release(passes_, passes() + 1);
    } else {
      first_ = waiter->next_;
    }
    return waiter;
  }

  bool take_pass() {
    const std::size_t kept = passes();
    if (kept > 0) {
      store_release(passes_, kept - 1);
    }
    return kept > 0;
  }

  SpinLock lock_;
  /// Written only under the lock, or in solitude.
  std::atomic<std::size_t> passes_{0};
  Thread* first_ = nullptr;
  Thread* last_ = nullptr;
};

}  // namespace twintick::workloads::yield::scheduler
