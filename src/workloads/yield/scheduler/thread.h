#pragma once

#include <atomic>
#include <coroutine>
#include <cstddef>
#include <cstdint>

namespace twintick::workloads::yield::scheduler {

class Processor;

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
  enum class Request : std::uint8_t { Yield, Park, Finish };

  explicit Thread(std::coroutine_handle<> coroutine) : coroutine_(coroutine) {}
  /// `enter` continues the thread on a stack of its own.
  explicit Thread(void (*enter)(Thread&)) : enter_(enter) {}
  ~Thread() = default;

  /// Takes effect when the thread next returns to its processor's loop.
  void request(Request request) { request_ = request; }
  [[nodiscard]] Processor& processor() const { return *processor_; }

 private:
  friend class Processor;
  friend class ReadyQueue;
  friend class Scheduler;
  friend class Semaphore;

  /// `Permitted`: an unpark came while the thread was awake, and cancels its next park.
  enum class Parking : std::uint8_t { Awake, Permitted, Parked };

  [[nodiscard]] bool has_stack() const { return !coroutine_; }

  Thread* next_ = nullptr;
  std::coroutine_handle<> coroutine_;
  void (*enter_)(Thread&) = nullptr;
  /// Where the thread last parked. For a running fiber: where it runs.
  Processor* processor_ = nullptr;
  Thread* next_waiter_ = nullptr;
  Request request_ = Request::Yield;
  std::atomic<Parking> parking_{Parking::Parked};
};

}  // namespace twintick::workloads::yield::scheduler
