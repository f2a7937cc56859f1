#pragma once

#include <cstddef>
#include <span>

// CMake puts the folder of this target's implementation on the include path.
#include "execution_context.h"
#include "workloads/yield/scheduler/processor.h"
#include "workloads/yield/scheduler/routine.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A stackful user thread. Its `run` may yield or park at any depth of calls; under Asyncify, of
/// direct calls. It may come back on another OS thread, so it must not hold on to anything
/// thread-local meanwhile.
class alignas(no_false_sharing) Fiber : public Thread, private Routine {
 public:
  /// Call it once, before the fiber is unparked. The stack must outlive the fiber.
  void attach(std::span<std::byte> stack) { context_.prepare(stack, *this); }

 protected:
  Fiber() : Thread(enter) {}
  ~Fiber() = default;

  /// One switch, straight to the next fiber, unless the processor has something else to do. It is
  /// inlined because the first return after a switch of stacks is always mispredicted.
  [[gnu::always_inline]] void yield() {
    ExecutionContext* target = loop_;
    if (auto* next = static_cast<Fiber*>(processor().hand_over(*this))) [[likely]] {
      next->loop_ = loop_;
      target = &next->context_;
    }
    context_.switch_to(*target);
    processor().take_over();
  }

  void park() {
    request(Request::Park);
    context_.switch_to(*loop_);
    processor().take_over();
  }

 private:
  static void enter(Thread& thread) {
    auto& fiber = static_cast<Fiber&>(thread);
    CallerContext loop;
    fiber.loop_ = &loop;
    loop.switch_to(fiber.context_);
  }

  void begin() final { processor().take_over(); }

  ExecutionContext& end() final {
    request(Request::Finish);
    return *loop_;
  }

  ExecutionContext context_;
  /// While the fiber runs: where its processor's loop waits.
  ExecutionContext* loop_ = nullptr;
};

}  // namespace twintick::workloads::yield::scheduler
