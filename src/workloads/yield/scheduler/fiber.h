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
    Processor& here = processor();
    auto* const next = static_cast<Fiber*>(here.hand_over(*this));
    context_.switch_to(next != nullptr ? next->context_ : here.loop());
    processor().take_over();
  }

  void park() {
    request(Request::Park);
    context_.switch_to(processor().loop());
    processor().take_over();
  }

 private:
  static void enter(Thread& thread) {
    auto& fiber = static_cast<Fiber&>(thread);
    CallerContext loop;
    fiber.processor().set_loop(loop);
    loop.switch_to(fiber.context_);
  }

  void begin() final { processor().take_over(); }

  ExecutionContext& end() final {
    request(Request::Finish);
    return processor().loop();
  }

  ExecutionContext context_;
};

}  // namespace twintick::workloads::yield::scheduler
