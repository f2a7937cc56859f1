// How a processor runs its own threads. processor_balance.cpp has how it gets and sheds them.

#include "workloads/yield/scheduler/processor.h"

#include <utility>

#include "workloads/yield/scheduler/scheduler.h"
#include "workloads/yield/scheduler/semaphore.h"

namespace twintick::workloads::yield::scheduler {
namespace {

thread_local Processor* current_processor = nullptr;

}  // namespace

Processor::Processor(Scheduler& scheduler, std::size_t index)
    : scheduler_(scheduler), watched_(index) {}

Processor* Processor::current() {
  return current_processor;
}

void Processor::run() {
  for (;;) {
    answer();
    if (switches_left_ == 0) {
      tick();
    }
    share_surplus();
    advertise_surplus();
    if (!queue_.threads().empty()) {
      Processor* const outer = std::exchange(current_processor, this);
      run_threads();
      current_processor = outer;
    } else if (!wait_for_threads()) {
      return;
    }
  }
}

// Until there is a call, a tick is due or the queue is empty. The queue is closed before and after.
// Kept out of `run` so that a wasm engine, which swaps in optimised code only when a function is
// entered, gets the chance at every tick.
[[gnu::noinline]] void Processor::run_threads() {
  ReadyQueue& threads = queue_.threads();
  bool undisturbed = true;
  do {
    if (Thread& first = threads.front(); first.has_stack()) [[unlikely]] {
      first.processor_ = this;
      first.enter_(first);
      undisturbed = queue_.close();
      // Fibers hand over to each other, so another one may have come back.
      serve_request(threads.front());
    } else {
      take_over();
      first.coroutine_.resume();
      if (first.request_ == Thread::Request::Yield) [[unlikely]] {
        undisturbed = serve_yields(first);
      } else {
        undisturbed = queue_.close();
        serve_request(first);
      }
    }
  } while (undisturbed && switches_left_ > 0 && !threads.empty());
}

/// For a coroutine that has yielded: runs the next, with the queue open, for as long as they do the
/// same. Closes the queue, and returns false if there is a call.
[[gnu::noinline]] bool Processor::serve_yields(Thread& first) {
  Thread* thread = &first;
  std::uint32_t left = switches_left_;
#pragma GCC unroll 4
  for (; left > 1; --left) {
    if (!queue_.rotate(thread) || thread->has_stack()) [[unlikely]] {
      switches_left_ = left - 1;
      return queue_.close();
    }
    thread->coroutine_.resume();
    if (thread->request_ != Thread::Request::Yield) [[unlikely]] {
      --left;
      break;
    }
  }
  switches_left_ = left;
  const bool undisturbed = queue_.close();
  serve_request(*thread);
  return undisturbed;
}

// The thread has left its stack by now, so it is safe for another to run it elsewhere at once.
[[gnu::always_inline]] inline void Processor::serve_request(Thread& thread) {
  ReadyQueue& threads = queue_.threads();
  const Thread::Request request = std::exchange(thread.request_, Thread::Request::Yield);
  --switches_left_;
  if (request == Thread::Request::Yield) [[unlikely]] {
    threads.rotate(thread);
    return;
  }
  threads.remove(thread);
  if (request == Thread::Request::Finish) [[unlikely]] {
    ++endings_;
    scheduler_.thread_finished();
    return;
  }
  ++parks_;
  thread.processor_ = this;
  Solitude& solitude = scheduler_.solitude_;
  if (request == Thread::Request::Wait ? thread.awaited_->pass_or_enlist(thread, solitude)
                                       : thread.take_permit_or_park(solitude)) [[unlikely]] {
    threads.push_back(thread);
  }
}

}  // namespace twintick::workloads::yield::scheduler
