#include "runner/measure/thread_state.h"

#include <cmath>

#include "model/concat.h"
#include "runner/measure/describe_exception.h"

namespace twintick::measure {

ThreadState::ThreadState(const Orders& orders, Machine& machine, Stopwatch& stopwatch,
                         Slices& slices, int index)
    : orders_(orders), machine_(machine), stopwatch_(stopwatch), slices_(slices), index_(index) {}

void ThreadState::invoke(const std::function<void(State&)>& function) {
  if (const auto thrown = exception_from(function, *this, machine_)) {
    fail(*thrown);
  }
}

void ThreadState::conclude() {
  if (phase_ == Phase::Before) {
    fail("the benchmark returned without running its loop; skip it if that is meant");
    start();
  }
  if (phase_ != Phase::After) {
    fail("the benchmark left its loop early, so the count of iterations is unknown");
    stop();
  }
}

bool ThreadState::begin_loop() {
  if (phase_ != Phase::Before) {
    fail("the benchmark started its loop twice; one call has one timed loop");
    return false;
  }
  phase_ = Phase::Running;
  return true;
}

void ThreadState::start_clock() {
  if (begin_loop()) {
    findings_.iterations = orders_.iterations;
    slices_.begin(index_, false);
  }
}

std::uint64_t ThreadState::first_slice() {
  if (!begin_loop()) {
    return 0;
  }
  findings_.looped = !deferred_;
  findings_.iterations = slices_.begin(index_, findings_.looped);
  return abandoned() ? 0 : findings_.iterations;
}

std::uint64_t ThreadState::next_slice() noexcept {
  if (abandoned() || phase_ == Phase::After || findings_.iterations >= orders_.iterations) {
    return 0;
  }
  // A pause that is open stays open, but its time belongs to both slices.
  const bool paused = phase_ == Phase::Paused;
  if (paused) {
    resume();
  }
  const std::uint64_t count = slices_.end(index_, false);
  findings_.iterations += count;
  over_ = count == 0;
  if (paused) {
    paused_at_ = stopwatch_.pause();
    phase_ = Phase::Paused;
  }
  return count;
}

void ThreadState::stop_clock() {
  if (phase_ == Phase::Paused) {
    resume();
  }
  if (phase_ != Phase::Running) {
    fail("the benchmark stopped a loop that was not running");
    return;
  }
  if (!over_) {
    slices_.end(index_, true);
  }
  phase_ = Phase::After;
}

void ThreadState::pause() {
  if (phase_ != Phase::Running) {
    fail("the benchmark paused a clock that was not running");
    return;
  }
  paused_at_ = stopwatch_.pause();
  phase_ = Phase::Paused;
  ++findings_.pauses;
}

void ThreadState::resume() {
  if (phase_ != Phase::Paused) {
    fail("the benchmark resumed a clock that was not paused");
    return;
  }
  phase_ = Phase::Running;
  findings_.paused += stopwatch_.resume(paused_at_);
}

std::int64_t ThreadState::param(std::size_t index) {
  if (index >= orders_.params.size()) {
    fail(model::concat("the benchmark read parameter ", index, " but was registered with ",
                       orders_.params.size()));
    return 0;
  }
  return orders_.params[index];
}

void ThreadState::counter(const std::string& name, double value, Per per) {
  findings_.counters[name] = {value, per};
}

bool ThreadState::checking() {
  findings_.awaits_check = true;
  return orders_.checking || (orders_.once && phase_ == Phase::After);
}

void ThreadState::completed(std::uint64_t iterations) {
  if (iterations == 0) {
    fail("the benchmark completed no iteration");
    return;
  }
  findings_.completed = iterations;
}

void ThreadState::shared_by(int processors) {
  if (processors < 1) {
    fail(model::concat("the benchmark cannot be shared by ", processors, " processors"));
    return;
  }
  findings_.processors = processors;
}

void ThreadState::add_manual_time(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) {
    fail(model::concat("the benchmark gave a manual time of ", seconds, " s"));
    return;
  }
  findings_.manual_seconds += seconds;
  findings_.timed_outside_loop |= phase_ == Phase::Before || phase_ == Phase::After;
}

std::function<void()> ThreadState::defer() {
  if (orders_.threads > 1) {
    fail("a benchmark with several threads cannot wait on the event loop");
  } else if (const std::string reason = machine_.why_no_waiting(); !reason.empty()) {
    skip(reason);
  }
  deferred_ = true;
  return [this] {
    // The runner may destroy this state as soon as it sees the flag.
    Machine& machine = machine_;
    if (deferred_.exchange(false)) {
      machine.wake();
    }
  };
}

// The first cause stands: later ones are mostly its consequences.
void ThreadState::abandon(model::Status status, const std::string& message) {
  if (!abandoned()) {
    findings_.message = message.empty() ? "no reason given" : message;
    findings_.status = status;
  }
}

}  // namespace twintick::measure
