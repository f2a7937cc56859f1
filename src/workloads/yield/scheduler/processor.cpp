// How a processor runs its own threads. processor_balance.cpp has how it gets and sheds them.

#include "workloads/yield/scheduler/processor.h"

#include <utility>

#include "workloads/yield/scheduler/scheduler.h"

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
    if (yields_ >= next_tick_) {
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
  bool undisturbed = true;
  do {
    bool has_request = true;
    if (Thread& first = queue_.threads().front(); first.has_stack()) [[unlikely]] {
      first.processor_ = this;
      first.enter_(first);
    } else {
      has_request = run_coroutines();
    }
    undisturbed = queue_.close();
    if (has_request) {
      serve_request();
    }
  } while (undisturbed && yields_ < next_tick_ && !queue_.threads().empty());
}

/// Serves plain yields with the queue open. Returns whether the front thread has a request left.
[[gnu::always_inline]] inline bool Processor::run_coroutines() {
  Thread* thread = &queue_.threads().front();
  take_over();
  do {
    thread->coroutine_.resume();
    if (thread->request_ != Thread::Request::Yield || yields_ + 1 >= next_tick_) [[unlikely]] {
      return true;
    }
    ++yields_;
    thread = queue_.rotate(*thread);
  } while (thread != nullptr && !thread->has_stack());
  return false;
}

// The thread has left its stack by now, so it is safe for an unpark to run it elsewhere at once.
[[gnu::always_inline]] inline void Processor::serve_request() {
  ReadyQueue& threads = queue_.threads();
  Thread& thread = threads.front();
  const Thread::Request request = std::exchange(thread.request_, Thread::Request::Yield);
  if (request == Thread::Request::Yield) {
    ++yields_;
    threads.rotate(thread);
    return;
  }
  threads.pop_front();
  --next_tick_;
  if (request == Thread::Request::Finish) {
    scheduler_.thread_finished();
    return;
  }
  ++parks_;
  thread.processor_ = this;
  auto awake = Thread::Parking::Awake;
  if (!thread.parking_.compare_exchange_strong(awake, Thread::Parking::Parked)) {
    // An exchange, not a store, so that the thread sees the writes of every unparker.
    thread.parking_.exchange(Thread::Parking::Awake);
    threads.push_back(thread);
  }
}

void Processor::make_ready(Thread& thread) {
  queue_.close();
  queue_.threads().push_back(thread);
  queue_.open();
  scheduler_.ensure_searcher();
}

}  // namespace twintick::workloads::yield::scheduler
