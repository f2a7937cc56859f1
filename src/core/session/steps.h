#pragma once

#include <coroutine>
#include <optional>
#include <utility>

// A phase is written as the sequence of what it does, and the compiler makes the state machine: a
// coroutine that stands still while the host performs an action. GCC 12 destroys a temporary
// aggregate within a `co_await` twice, so give what you pass a name first.

namespace twintick::session {

/// The coroutine that goes on next; null once the outermost has ended. The session resumes it in a
/// loop, since a chain of transfers from one to another would overflow a wasm stack.
using Cursor = std::coroutine_handle<>;

struct Frame {
  Cursor* cursor = nullptr;
  Cursor caller;

  [[nodiscard]] std::suspend_always initial_suspend() const { return {}; }
  [[nodiscard]] std::suspend_always final_suspend() const noexcept {
    *cursor = caller;
    return {};
  }
  /// It ends the run, and so goes straight to the host.
  [[noreturn]] void unhandled_exception() const { throw; }
};

template <typename T>
struct Returns : Frame {
  std::optional<T> value;

  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return std::move(*value); }
};

template <>
struct Returns<void> : Frame {
  void return_void() const {}
  void take() const {}
};

/// A part of a phase, which starts when it is awaited.
template <typename T = void>
class [[nodiscard]] Steps {
 public:
  struct promise_type : Returns<T> {
    Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
  };

  Steps(Steps&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Steps& operator=(Steps&&) = delete;
  ~Steps() {
    if (handle_) {
      handle_.destroy();
    }
  }

  void start(Cursor& cursor, Cursor caller = {}) {
    handle_.promise().cursor = &cursor;
    handle_.promise().caller = caller;
    cursor = handle_;
  }

  [[nodiscard]] bool await_ready() const { return false; }
  template <typename Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    start(*caller.promise().cursor, caller);
  }
  T await_resume() { return handle_.promise().take(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Steps(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace twintick::session
