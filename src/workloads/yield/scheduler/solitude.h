#pragma once

#include <atomic>

namespace twintick::workloads::yield::scheduler {

/// Spares the OS thread that made it all locked instructions, until another one takes part.
///
/// The owner says that it is inside, and then checks that it is still alone. A newcomer says that
/// it has come, and then waits until the owner is outside. As in `StealableQueue`, the newcomer
/// pays for the fences of both. That happens once: from then on, all take the shared way.
class Solitude {
 public:
  /// It is over from the start if others are `expected`, or if there is no remote fence.
  explicit Solitude(bool expected);

  /// Returns what one of the two returns. While `alone` runs, no other thread runs either.
  template <typename Alone, typename Shared>
  [[gnu::always_inline]] auto either(Alone alone, Shared shared) {
    if (!enter()) {
      return shared();
    }
    const auto result = alone();
    inside_.store(false, std::memory_order_release);
    return result;
  }

 private:
  [[gnu::always_inline]] bool enter() {
    if (over_.load(std::memory_order_acquire)) {
      return false;
    }
    if (owner_ == &this_os_thread) [[likely]] {
      inside_.store(true, std::memory_order_relaxed);
      std::atomic_signal_fence(std::memory_order_seq_cst);
      if (!joined_.load(std::memory_order_relaxed)) [[likely]] {
        return true;
      }
      inside_.store(false, std::memory_order_release);
    } else {
      join();
    }
    return false;
  }

  void join() noexcept;

  /// Its address names the OS thread.
  static inline thread_local const char this_os_thread = 0;

  const char* owner_ = &this_os_thread;
  std::atomic<bool> inside_{false};
  std::atomic<bool> joined_{false};
  std::atomic<bool> over_;
};

}  // namespace twintick::workloads::yield::scheduler
