#include "runner/measure/stopwatch.h"

namespace twintick::measure {

Stopwatch::Stopwatch(Machine& machine, const Instruments& instruments, int threads)
    : machine_(machine),
      clock_(machine.clock()),
      instruments_(instruments),
      threads_(threads),
      others_(threads - 1) {}

// Threads spin at the start, where waking them would be timed. They sleep at the end, where
// spinning would take a processor from those that still work.
void Stopwatch::start(int thread) {
  if (has_threads && thread != 0) {
    ++ready_;
    while (!running_) {
      sched_yield();
    }
    return;
  }
  while (has_threads && ready_ < others_) {
    sched_yield();
  }
  start_meters();
  started_at_ = clock_.now();
  running_.store(true, std::memory_order_release);
}

void Stopwatch::stop(int thread) {
  if (!has_threads || threads_ == 1) {
    return end_span();
  }
  if (thread != 0) {
    const Lock lock(mutex_);
    if (++finished_ == others_) {
      lock.wake_waiters();
    }
    lock.wait_until([this] { return stopped_; });
    return;
  }
  const Lock lock(mutex_);
  lock.wait_until([this] { return finished_ == others_; });
  end_span();
  stopped_ = true;
  lock.wake_waiters();
}

void Stopwatch::end_span() {
  span_ += clock_.now() - started_at_;
  stop_meters();
}

// The meters count for the whole process, so one thread's pause stops them only if it is alone.
Ticks Stopwatch::pause() {
  const Ticks now = clock_.now();
  if (threads_ == 1) {
    stop_meters();
  }
  return now;
}

Ticks Stopwatch::resume(Ticks paused_at) {
  if (threads_ == 1) {
    start_meters();
  }
  return clock_.now() - paused_at;
}

void Stopwatch::start_meters() {
  for (const auto& instrument : instruments_) {
    instrument->start();
  }
  cpu_at_start_ = machine_.cpu_ns();
}

void Stopwatch::stop_meters() {
  if (const auto now = machine_.cpu_ns(); now && cpu_at_start_) {
    cpu_ns_ = cpu_ns_.value_or(0) + (*now - *cpu_at_start_);
  }
  for (auto index = instruments_.size(); index > 0; --index) {
    instruments_[index - 1]->stop();
  }
}

}  // namespace twintick::measure
