#include "workloads/yield/scheduler/processor.h"

#include <utility>

#include "workloads/yield/scheduler/scheduler.h"

namespace twintick::workloads::yield::scheduler {
namespace {

/// Some microseconds: long enough for a busy processor to answer, and less than a sleep costs.
constexpr int spins_before_sleep = 20'000;

}  // namespace

void Processor::run() {
  for (;;) {
    if (attention_.load(std::memory_order_relaxed)) {
      empty_inbox();
      share_surplus();
    }
    if (!queue_.empty()) {
      run_threads();
    } else if (!wait_for_threads()) {
      return;
    }
  }
}

// Kept out of `run` so that a wasm engine, which swaps in optimised code only when a function is
// entered, gets the chance at every tick.
[[gnu::noinline]] void Processor::run_threads() {
  Thread* thread = &queue_.front();
  for (;;) {
    if (thread->has_stack()) [[unlikely]] {
      thread->enter_(*thread);
      // Fibers hand over to each other, so another one may have come back.
      thread = &queue_.front();
    } else {
      thread->coroutine_.resume();
    }
    if (thread->request_ != Thread::Request::Yield) [[unlikely]] {
      retire(queue_.pop_front());
      return;
    }
    if (loop_is_due()) [[unlikely]] {
      break;
    }
    thread = &count_yield(*thread);
  }
  count_yield(*thread);
  if (yields_ % yields_per_tick == 0) {
    scheduler_.tick();
    share_surplus();
  }
}

// The thread has left its stack by now, so it is safe for an unpark to run it elsewhere at once.
void Processor::retire(Thread& thread) {
  if (std::exchange(thread.request_, Thread::Request::Yield) == Thread::Request::Finish) {
    shed_load(1);
    scheduler_.thread_finished();
    return;
  }
  auto awake = Thread::Parking::Awake;
  if (thread.parking_.compare_exchange_strong(awake, Thread::Parking::Parked)) {
    shed_load(1);
  } else {
    // An exchange, not a store, so that the thread sees the writes of every unparker.
    thread.parking_.exchange(Thread::Parking::Awake);
    queue_.push_back(thread);
  }
}

void Processor::receive(ReadyQueue& threads) {
  std::unique_lock lock(mutex_);
  if (load_.fetch_add(threads.size()) == 0) {
    --scheduler_.idle_processors_;
  }
  inbox_.append(threads);
  attention_.store(true);
  if (std::exchange(asleep_, false)) {
    lock.unlock();
    wake_up_.notify_one();
  }
}

void Processor::empty_inbox() {
  const std::lock_guard lock(mutex_);
  attention_.store(false);
  queue_.append(inbox_);
}

void Processor::shed_load(std::size_t threads) {
  if (load_.fetch_sub(threads) == threads) {
    ++scheduler_.idle_processors_;
  }
}

// Levels with the least loaded processor, and goes on while others have nothing. The threads that
// have waited longest go, since they gain most.
void Processor::share_surplus() {
  do {
    Processor& poorest = scheduler_.least_loaded();
    const std::size_t its_load = poorest.load();
    if (queue_.size() < its_load + 2) {
      return;
    }
    ReadyQueue leaving;
    for (std::size_t left = (queue_.size() - its_load) / 2; left > 0; --left) {
      Thread& thread = queue_.pop_front();
      thread.processor_ = &poorest;
      leaving.push_back(thread);
    }
    shed_load(leaving.size());
    poorest.receive(leaving);
  } while (scheduler_.idle_processors_.load() > 0);
}

/// False if dismissed.
bool Processor::wait_for_threads() {
  scheduler_.ask_for_threads();
  for (int spin = 0; spin < spins_before_sleep; ++spin) {
    if (attention_.load(std::memory_order_relaxed)) {
      break;
    }
  }
  std::unique_lock lock(mutex_);
  while (inbox_.empty() && !dismissed_) {
    asleep_ = true;
    wake_up_.wait(lock);
  }
  asleep_ = false;
  return !inbox_.empty() || !std::exchange(dismissed_, false);
}

void Processor::dismiss() {
  {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    attention_.store(true);
  }
  wake_up_.notify_one();
}

bool Processor::is_asleep() {
  const std::lock_guard lock(mutex_);
  return asleep_;
}

}  // namespace twintick::workloads::yield::scheduler
