#pragma once

#include <cstddef>
#include <span>

#include "workloads/yield/scheduler/routine.h"
#include "workloads/yield/scheduler/wasm_stack.h"

namespace twintick::workloads::yield::scheduler {

/// A stack and the place where it was left, on Binaryen's Asyncify. A switch unwinds the routine's
/// frames into linear memory, and the `CallerContext` below them rewinds those of the next.
///
/// `emscripten_fiber` unwinds all the way to JavaScript instead, where most of its time goes, and
/// so needs nearly every function of the module rewritten.
class ExecutionContext {
 public:
  /// Half is the C stack, and half holds the unwound frames.
  static constexpr std::size_t usual_stack_bytes = std::size_t{4} * 1024;

  /// The first switch to this context starts `routine` on `stack`.
  void prepare(std::span<std::byte> stack, Routine& routine) {
    routine_ = &routine;
    // The C stack grows down towards the pool's mark. Asyncify checks its own half.
    const std::size_t c_bytes = stack.size() / 32 * 16;
    stack_ = WasmStack::empty_in(stack.first(c_bytes));
    frames_ = {stack.data() + c_bytes, stack.data() + stack.size()};
  }

  /// Suspends this context, which is the running one.
  [[gnu::always_inline]] void switch_to(ExecutionContext& next) {
    next_ = &next;
    stack_.pointer = emscripten_stack_get_current();
    suspend();
  }

  /// Asyncify's record of a buffer.
  struct Frames {
    std::byte* top = nullptr;
    std::byte* limit = nullptr;
  };

 private:
  friend class CallerContext;

  /// Starts the unwinding. Rewinding calls it again, and ends there.
  void suspend();

  Frames frames_;
  WasmStack stack_;
  Routine* routine_ = nullptr;
  ExecutionContext* next_ = nullptr;
  bool suspended_ = false;
};

/// The context of the code that declares it, which is never unwound.
class CallerContext : public ExecutionContext {
 public:
  /// Runs `first` and those that it switches to, until one switches back here.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): every backend has this name.
  void switch_to(ExecutionContext& first);
};

}  // namespace twintick::workloads::yield::scheduler
