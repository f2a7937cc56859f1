#pragma once

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "workloads/yield/scheduler/routine.h"

namespace twintick::workloads::yield::scheduler {

/// A stack and the place where it was left, on Boost.Context.
class ExecutionContext {
 public:
  /// Leaves room for a signal handler and for the dynamic linker, which borrow the current stack.
  static constexpr std::size_t usual_stack_bytes = std::size_t{16} * 1024;

  /// The first switch to this context starts `routine` on `stack`.
  void prepare(std::span<std::byte> stack, Routine& routine) {
    suspended_ = boost::context::fiber(std::allocator_arg, BorrowedStack{stack},
                                       [this, &routine](boost::context::fiber&& previous) {
                                         previous_->suspended_ = std::move(previous);
                                         routine.begin();
                                         routine.run();
                                         ExecutionContext& last = routine.end();
                                         last.previous_ = this;
                                         return std::move(last.suspended_);
                                       });
  }

  /// Suspends this context, which is the running one.
  [[gnu::always_inline]] void switch_to(ExecutionContext& next) {
    next.previous_ = this;
    boost::context::fiber previous = std::move(next.suspended_).resume();
    // It is empty. An assignment would look for a context to unwind.
    std::construct_at(&previous_->suspended_, std::move(previous));
  }

 private:
  struct BorrowedStack {
    std::span<std::byte> memory;

    [[nodiscard]] boost::context::stack_context allocate() const {
      boost::context::stack_context stack;
      stack.size = memory.size();
      stack.sp = memory.data() + memory.size();
      return stack;
    }
    static void deallocate(boost::context::stack_context& /*stack*/) noexcept {}
  };

  boost::context::fiber suspended_;
  /// Boost hands a suspended context to the one that runs next, which stores it there.
  ExecutionContext* previous_ = nullptr;
};

/// The context of the code that declares it.
using CallerContext = ExecutionContext;

}  // namespace twintick::workloads::yield::scheduler
