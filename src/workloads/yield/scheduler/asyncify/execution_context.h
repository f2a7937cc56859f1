#pragma once

#include <emscripten/fiber.h>

#include <array>
#include <cstddef>
#include <span>

namespace twintick::workloads::yield::scheduler {

/// A stack and the place where it was left, on `emscripten_fiber`. A switch unwinds the engine's
/// own stack into linear memory and rewinds the other context's from there.
class ExecutionContext {
 public:
  /// Half is the C stack, and half holds the unwound frames.
  static constexpr std::size_t usual_stack_bytes = std::size_t{4} * 1024;

  /// Returns the context to end in.
  using Entry = ExecutionContext& (*)(void* argument);

  /// The first switch to this context calls `entry` on `stack`.
  void prepare(std::span<std::byte> stack, Entry entry, void* argument) {
    entry_ = entry;
    argument_ = argument;
    // The C stack grows down towards the pool's mark. Asyncify checks its own half.
    const std::size_t c_bytes = stack.size() / 32 * 16;
    emscripten_fiber_init(&fiber_, start, this, stack.data(), c_bytes, stack.data() + c_bytes,
                          stack.size() - c_bytes);
  }

  /// Suspends this context, which is the running one.
  [[gnu::always_inline]] void switch_to(ExecutionContext& next) {
    emscripten_fiber_swap(&fiber_, &next.fiber_);
  }

 private:
  friend class CallerContext;

  /// Never returns, which would end the program.
  static void start(void* context) {
    auto& self = *static_cast<ExecutionContext*>(context);
    self.switch_to(self.entry_(self.argument_));
  }

  emscripten_fiber_t fiber_{};
  Entry entry_ = nullptr;
  void* argument_ = nullptr;
};

/// The context of the code that declares it, with room for every frame down to JavaScript.
class CallerContext : public ExecutionContext {
 public:
  CallerContext() {
    emscripten_fiber_init_from_current_context(&fiber_, frames_.data(), frames_.size());
  }

 private:
  alignas(16) std::array<std::byte, 32 * 1024> frames_;
};

}  // namespace twintick::workloads::yield::scheduler
