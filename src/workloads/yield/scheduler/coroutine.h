#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <utility>

#include "workloads/yield/scheduler/semaphore.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// All that a `Coroutine` may await: `Yield{}`, `Park{}` and `Wait{semaphore}`. The last gives
/// whether it had to park.
struct Yield {};
struct Park {};
struct Wait {
  Semaphore& semaphore;
};

/// A stackless user thread: the return type of its function, and the owner of its frame. The
/// scheduler's record of it is part of that frame. Empty if there was no memory for it.
class Coroutine {
 public:
  class promise_type;

  Coroutine() = default;
  Coroutine(Coroutine&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
  Coroutine& operator=(Coroutine&& other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~Coroutine() {
    if (frame_) {
      frame_.destroy();
    }
  }

  explicit operator bool() const { return static_cast<bool>(frame_); }
  [[nodiscard]] Thread& thread() const;

 private:
  using Frame = std::coroutine_handle<promise_type>;

  explicit Coroutine(Frame frame) : frame_(frame) {}

  Frame frame_;
};

class Coroutine::promise_type : public Thread {
 public:
  promise_type() : Thread(Frame::from_promise(*this)) {}

  /// Every yield writes to the frame, so frames on two processors must not share a cache line.
  static void* operator new(std::size_t bytes) noexcept {
    // With malloc's header, the block fills whole pairs of lines. glibc cannot use a small gap
    // between two aligned blocks: frames of 96 bytes would take 288 each, where these take 128.
    constexpr std::size_t header = 16;
    const std::size_t pairs = (bytes + header + no_false_sharing - 1) / no_false_sharing;
    void* frame = nullptr;
    const int error = posix_memalign(&frame, no_false_sharing, pairs * no_false_sharing - header);
    return error == 0 ? frame : nullptr;
  }
  static void operator delete(void* frame) noexcept { std::free(frame); }

  Coroutine get_return_object() { return Coroutine(Frame::from_promise(*this)); }
  static Coroutine get_return_object_on_allocation_failure() { return {}; }

  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always await_transform(Yield /*yield*/) noexcept { return {}; }
  std::suspend_always await_transform(Park /*park*/) noexcept {
    request(Request::Park);
    return {};
  }
  auto await_transform(Wait wait) noexcept {
    struct Awaiter : std::suspend_always {
      bool passes;
      [[nodiscard]] bool await_ready() const noexcept { return __builtin_expect(passes, false); }
      [[nodiscard]] bool await_resume() const noexcept { return !passes; }
    };
    const bool passes = wait.semaphore.try_pass();
    if (!passes) [[likely]] {
      request_wait(wait.semaphore);
    }
    return Awaiter{{}, passes};
  }
  std::suspend_always final_suspend() noexcept {
    request(Request::Finish);
    return {};
  }
  void return_void() noexcept {}
  [[noreturn]] void unhandled_exception() noexcept { std::terminate(); }
};

inline Thread& Coroutine::thread() const {
  return frame_.promise();
}

}  // namespace twintick::workloads::yield::scheduler
