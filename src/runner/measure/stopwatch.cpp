#include "runner/measure/stopwatch.h"

#include <thread>

namespace twintick::measure {

Stopwatch::Stopwatch(Machine& machine, const Instruments& instruments, int threads)
    : machine_(machine), clock_(machine.clock()), instruments_(instruments), threads_(threads) {}

// Threads spin at the start, where waking them would be timed. They sleep at the end, where
// spinning would take a processor from those that still work.
void Stopwatch::start(int thread) {
  if (thread != 0) {
    ++ready_;
    while (!running_) {
      std::this_thread::yield();
    }
    return;
  }
  while (ready_ < threads_ - 1) {
    std::this_thread::yield();
  }
  start_meters();
  started_at_ = clock_.now();
  running_.store(true, std::memory_order_release);
}

void Stopwatch::stop(int thread) {
  if (threads_ == 1) {
    stopped_at_ = clock_.now();
    stop_meters();
    return;
  }
  std::unique_lock lock(mutex_);
  if (thread != 0) {
    if (++finished_ == threads_ - 1) {
      changed_.notify_all();
    }
    changed_.wait(lock, [this] { return stopped_; });
    return;
  }
  changed_.wait(lock, [this] { return finished_ == threads_ - 1; });
  stopped_at_ = clock_.now();
  stop_meters();
  stopped_ = true;
  changed_.notify_all();
}

void Stopwatch::excuse_thread() {
  const std::lock_guard lock(mutex_);
  ++ready_;
  ++finished_;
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
