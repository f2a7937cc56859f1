#pragma once

#include <cstddef>
#include <span>

#include "workloads/yield/scheduler/routine.h"
#include "workloads/yield/scheduler/wasm_stack.h"

namespace twintick::workloads::yield::scheduler {

/// In execution_context.js.
extern "C" void twintick_context_switch(ExecutionContext* from, ExecutionContext* to);
extern "C" void twintick_context_forget(ExecutionContext* context);

/// A stack and the place where it was left, on JavaScript Promise Integration. The engine keeps a
/// stack for each context. A switch waits on a promise, and settles the one that the next waits on.
class ExecutionContext {
 public:
  /// Only the C stack.
  static constexpr std::size_t usual_stack_bytes = std::size_t{2} * 1024;

  ExecutionContext() = default;
  ~ExecutionContext() { twintick_context_forget(this); }
  ExecutionContext(const ExecutionContext&) = delete;
  ExecutionContext& operator=(const ExecutionContext&) = delete;

  /// The first switch to this context starts `routine` on `stack`.
  void prepare(std::span<std::byte> stack, Routine& routine) {
    routine_ = &routine;
    stack_ = WasmStack::empty_in(stack);
  }

  /// Suspends this context, which is the running one.
  [[gnu::always_inline]] void switch_to(ExecutionContext& next) {
    stack_ = WasmStack::current();
    twintick_context_switch(this, &next);
    stack_.make_current();
  }

  /// For execution_context.js, on a new stack of the engine's.
  [[gnu::always_inline]] void start() {
    stack_.make_current();
    run_routine();
  }

 private:
  void run_routine();

  WasmStack stack_;
  Routine* routine_ = nullptr;
};

/// The context of the code that declares it, which must have been called through a promising
/// export.
using CallerContext = ExecutionContext;

}  // namespace twintick::workloads::yield::scheduler
