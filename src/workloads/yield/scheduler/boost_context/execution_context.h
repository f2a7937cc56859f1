#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstddef>
#include <cstdlib>
#include <span>

#include "workloads/yield/scheduler/routine.h"

namespace twintick::workloads::yield::scheduler {

namespace fcontext = boost::context::detail;

/// A stack and the place where it was left, on Boost.Context. Its `fiber` class cannot hand a value
/// to the next context, which would cost each switch a store and two loads.
class ExecutionContext {
 public:
  /// Leaves room for a signal handler and for the dynamic linker, which borrow the current stack.
  static constexpr std::size_t usual_stack_bytes = std::size_t{16} * 1024;

  /// The first switch to this context starts `routine` on `stack`.
  void prepare(std::span<std::byte> stack, Routine& routine) {
    routine_ = &routine;
    suspended_ = fcontext::make_fcontext(stack.data() + stack.size(), stack.size(), start);
    suspended_ = fcontext::jump_fcontext(suspended_, this).fctx;
  }

  /// Suspends this context, which is the running one.
  [[gnu::always_inline]] void switch_to(ExecutionContext& next) {
    note(fcontext::jump_fcontext(next.suspended_, this));
  }

 private:
  /// Boost hands a suspended context to the one that runs next.
  [[gnu::always_inline]] static void note(fcontext::transfer_t left) {
    static_cast<ExecutionContext*>(left.data)->suspended_ = left.fctx;
  }

  /// Entered from `prepare`, to learn whose it is, and goes straight back there.
  static void start(fcontext::transfer_t from) noexcept {
    auto& self = *static_cast<ExecutionContext*>(from.data);
    note(fcontext::jump_fcontext(from.fctx, nullptr));
    self.routine_->begin();
    self.routine_->run();
    self.switch_to(self.routine_->end());
    std::abort();
  }

  fcontext::fcontext_t suspended_ = nullptr;
  Routine* routine_ = nullptr;
};

/// The context of the code that declares it.
using CallerContext = ExecutionContext;

}  // namespace twintick::workloads::yield::scheduler
