#pragma once

#include <atomic>
#include <coroutine>
#include <cstddef>
#include <cstdint>

#include "workloads/yield/scheduler/solitude.h"

namespace twintick::workloads::yield::scheduler {

class Processor;
class Semaphore;

/// Two cache lines, since cores fetch lines in pairs.
inline constexpr std::size_t no_false_sharing = 128;

/// A user thread as the scheduler sees it: a coroutine or a fiber. Whoever made it owns it, and
/// keeps it in place until it has finished and nobody may unpark it any more.
class Thread {
 public:
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

 protected:
  /// Why the thread gave up its processor.
  enum class Request : std::uint8_t { Yield, Park, Wait, Finish };

  explicit Thread(std::coroutine_handle<> coroutine) : coroutine_(coroutine) {}
  /// `enter` continues the thread on a stack of its own.
  explicit Thread(void (*enter)(Thread&)) : enter_(enter) {}
  ~Thread() = default;

  /// Takes effect when the thread next returns to its processor's loop.
  void request(Request request) { request_ = request; }
  void request_wait(Semaphore& semaphore) {
    request_ = Request::Wait;
    awaited_ = &semaphore;
  }
  [[nodiscard]] Processor& processor() const { return *processor_; }

 private:
  friend class Processor;
  friend class ReadyQueue;
  friend class Scheduler;
  friend class Semaphore;

  /// `Permitted`: an unpark came while the thread was awake, and cancels its next park.
  enum class Parking : std::uint8_t { Awake, Permitted, Parked };

  [[nodiscard]] bool has_stack() const { return !coroutine_; }

  /// True if it was parked.
  [[gnu::always_inline]] bool awaken_or_permit(Solitude& solitude) {
    return solitude.either([this] { return turn_alone(Parking::Parked, Parking::Permitted); },
                           [this] { return awaken_or_permit_among_others(); });
  }

  /// For a thread that is in no queue. True if it had a permit, and so stays awake.
  [[gnu::always_inline]] bool take_permit_or_park(Solitude& solitude) {
    return solitude.either([this] { return turn_alone(Parking::Permitted, Parking::Parked); },
                           [this] { return take_permit_or_park_among_others(); });
  }

  /// True if it was `waking`, and so is awake. Otherwise it becomes `other`.
  bool turn_alone(Parking waking, Parking other) {
    const bool wakes = parking_.load(std::memory_order_relaxed) == waking;
    parking_.store(wakes ? Parking::Awake : other, std::memory_order_relaxed);
    return wakes;
  }

  bool awaken_or_permit_among_others() {
    Parking was = Parking::Parked;
    if (parking_.compare_exchange_strong(was, Parking::Awake)) [[likely]] {
      return true;
    }
    // It writes even if there is a permit already, so that the thread sees every unparker's writes.
    while (!parking_.compare_exchange_weak(
        was, was == Parking::Parked ? Parking::Awake : Parking::Permitted)) {
    }
    return was == Parking::Parked;
  }

  bool take_permit_or_park_among_others() {
    auto awake = Parking::Awake;
    if (parking_.compare_exchange_strong(awake, Parking::Parked)) [[likely]] {
      return false;
    }
    // An exchange, not a store, so that the thread sees the writes of every unparker.
    parking_.exchange(Parking::Awake);
    return true;
  }

  /// In a ready queue, or among the waiters of a semaphore.
  Thread* next_ = nullptr;
  std::coroutine_handle<> coroutine_;
  void (*enter_)(Thread&) = nullptr;
  /// Where the thread last parked. For a running fiber: where it runs.
  Processor* processor_ = nullptr;
  Semaphore* awaited_ = nullptr;
  Request request_ = Request::Yield;
  std::atomic<Parking> parking_{Parking::Parked};
};

}  // namespace twintick::workloads::yield::scheduler
