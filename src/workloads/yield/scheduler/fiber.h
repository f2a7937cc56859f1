#pragma once

#include <cstddef>
#include <span>

// CMake puts the folder of this target's implementation on the include path.
#include "execution_context.h"
#include "workloads/yield/scheduler/processor.h"
#include "workloads/yield/scheduler/thread.h"

namespace twintick::workloads::yield::scheduler {

/// A stackful user thread, which may yield or park at any depth of calls. It may come back on
/// another OS thread, so it must not hold on to anything thread-local meanwhile.
class alignas(no_false_sharing) Fiber : public Thread {
 public:
  /// Call it once, before the fiber is unparked. The stack must outlive the fiber.
  void attach(std::span<std::byte> stack) { context_.prepare(stack, start, this); }

 protected:
  Fiber() : Thread(enter) {}
  ~Fiber() = default;

  virtual void run() = 0;

  /// One switch, straight to the next fiber, unless the processor has something else to do. It is
  /// inlined because the first return after a switch of stacks is always mispredicted.
  [[gnu::always_inline]] void yield() {
    ExecutionContext* target = loop_;
    if (auto* next = static_cast<Fiber*>(processor().hand_over(*this))) [[likely]] {
      next->loop_ = loop_;
      target = &next->context_;
    }
    context_.switch_to(*target);
  }

  void park() {
    request(Request::Park);
    context_.switch_to(*loop_);
  }

 private:
  static void enter(Thread& thread) {
    auto& fiber = static_cast<Fiber&>(thread);
    CallerContext loop;
    fiber.loop_ = &loop;
    loop.switch_to(fiber.context_);
  }

  static ExecutionContext& start(void* self) {
    auto& fiber = *static_cast<Fiber*>(self);
    fiber.run();
    fiber.request(Request::Finish);
    return *fiber.loop_;
  }

  ExecutionContext context_;
  /// While the fiber runs: where its processor's loop waits.
  ExecutionContext* loop_ = nullptr;
};

}  // namespace twintick::workloads::yield::scheduler
