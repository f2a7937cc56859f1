#include "runner/measure/call.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runner/measure/threads.h"

namespace twintick::measure {
namespace {

void add_total(std::optional<double>& total, const std::optional<double>& per_iteration,
               std::uint64_t iterations) {
  if (per_iteration) {
    total = total.value_or(0) + *per_iteration * static_cast<double>(iterations);
  }
}

void add_findings(CallResult& result, const Findings& findings) {
  if (findings.status > result.status) {
    result.status = findings.status;
    result.message = findings.message;
  }
  if (result.label.empty()) {
    result.label = findings.label;
  }
  const std::uint64_t iterations = findings.completed.value_or(findings.iterations);
  add_total(result.bytes, findings.bytes_per_iteration, iterations);
  add_total(result.items, findings.items_per_iteration, iterations);
  result.sliceable = result.sliceable && findings.sliceable();
  result.awaits_check = result.awaits_check || findings.awaits_check || findings.checksum;
  if (findings.checksum) {
    result.checksum = result.checksum.value_or(Checksum{}).plus(*findings.checksum);
  }
  for (const auto& [name, counter] : findings.counters) {
    result.counters[name].value += counter.value;
    result.counters[name].per = counter.per;
  }
}

}  // namespace

Timing& Timing::operator+=(const Timing& later) {
  completed += later.completed;
  timed_ns += later.timed_ns;
  loop_ns += later.loop_ns;
  sample.iterations += later.sample.iterations;
  sample.elapsed_ns += later.sample.elapsed_ns;
  sample.pauses += later.sample.pauses;
  if (later.sample.cpu_ns) {
    sample.cpu_ns = sample.cpu_ns.value_or(0) + *later.sample.cpu_ns;
  }
  return *this;
}

Call::Call(const Definition& definition, Orders orders, Machine& machine,
           const Instruments& instruments, Slicer* slicer)
    : definition_(definition),
      orders_(std::move(orders)),
      machine_(machine),
      stopwatch_(machine, instruments, orders_.threads),
      slicer_(is_team() ? nullptr : slicer),
      background_at_start_(machine.background_ns()),
      began_at_(machine.clock().now()) {
  for (int index = 0; index < orders_.threads; ++index) {
    states_.emplace_back(orders_, machine, stopwatch_, static_cast<Slices&>(*this), index);
  }
  if (definition.setup) {
    states_.front().invoke(definition.setup);
  }
  if (!is_team()) {
    if (!states_.front().abandoned()) {
      states_.front().invoke(definition.function);
    }
  } else if (!has_threads) {
    lack_thread();
    excuse_other_threads();
  } else if (definition.run_threads) {
    lend_threads();
  } else {
    run_threads();
  }
}

void Call::lack_thread() {
  states_.front().fail("a thread could not be started; use fewer, or raise --memory");
}

void Call::excuse_other_threads() {
  for (int other = 1; other < orders_.threads; ++other) {
    stopwatch_.excuse_thread();
  }
}

void Call::run_threads() {
  ThreadState& first = states_.front();
  std::list<Thread> threads;
  for (auto state = std::next(states_.begin()); state != states_.end(); ++state) {
    const auto work = [this, state] {
      state->invoke(definition_.function);
      state->conclude();
    };
    if (!first.abandoned() && !threads.emplace_back(work).started()) {
      lack_thread();
    }
    if (first.abandoned()) {
      stopwatch_.excuse_thread();
    }
  }
  if (!first.abandoned()) {
    first.invoke(definition_.function);
  }
  first.conclude();
}

// The benchmark's own code starts the threads. If it starts none, none is waited for.
void Call::lend_threads() {
  ThreadState& first = states_.front();
  std::atomic<int> arrived{0};
  const auto work = [&](int index) {
    if (index >= 0 && index < orders_.threads) {
      ++arrived;
      ThreadState& state = *std::next(states_.begin(), index);
      state.invoke(definition_.function);
      state.conclude();
    }
  };
  if (!first.abandoned()) {
    first.invoke([&](State& /*first*/) { definition_.run_threads(work); });
  }
  if (arrived == 0) {
    excuse_other_threads();
  }
}

std::uint64_t Call::begin(int thread, bool sliceable) {
  const std::uint64_t count = sliceable ? next_count() : orders_.iterations;
  stopwatch_.start(thread);
  return count;
}

std::uint64_t Call::end(int thread, bool last) {
  stopwatch_.stop(thread);
  if (slicer_ == nullptr || !states_.front().findings().looped || states_.front().abandoned()) {
    return 0;
  }
  const Timing slice = timing_since(std::exchange(before_slice_, totals()));
  if (went_backwards_) {
    return 0;
  }
  slicer_->take(slice);
  return last ? 0 : begin(thread, true);
}

std::uint64_t Call::next_count() {
  if (slicer_ == nullptr) {
    return orders_.iterations;
  }
  const std::uint64_t left = orders_.iterations - states_.front().findings().iterations;
  return std::min(slicer_->next_count(left), left);
}

Call::Totals Call::totals() const {
  const Clock& clock = machine_.clock();
  const auto threads = static_cast<double>(states_.size());
  Totals sum{.loop_ns = clock.to_ns(stopwatch_.span()), .cpu_ns = stopwatch_.cpu_ns()};
  for (const ThreadState& state : states_) {
    const Findings& findings = state.findings();
    sum.iterations += findings.completed.value_or(findings.iterations);
    sum.paused_ns += clock.to_ns(findings.paused) / threads;
    sum.pauses = std::max(sum.pauses, findings.pauses);
    sum.manual_ns += findings.manual_seconds * 1e9 / threads;
  }
  return sum;
}

Timing Call::timing_since(const Totals& before) {
  const Totals now = totals();
  Timing timing;
  model::Sample& sample = timing.sample;
  sample.iterations = now.iterations - std::min(before.iterations, now.iterations);
  sample.pauses = now.pauses - before.pauses;
  timing.completed = std::max<std::uint64_t>(1, sample.iterations / states_.size());
  timing.loop_ns = now.loop_ns - before.loop_ns;
  const double paused_ns = now.paused_ns - before.paused_ns;
  // The sums are rounded, so a loop that is all pause may come out just under zero.
  went_backwards_ = went_backwards_ || paused_ns < 0 || timing.loop_ns - paused_ns < -0.5;
  timing.timed_ns = std::max(timing.loop_ns - paused_ns, 0.0);
  // No clock steps by less than a nanosecond, and whole numbers are short and quick to read.
  sample.elapsed_ns = definition_.manual_time
                          ? now.manual_ns - before.manual_ns
                          : std::round(timing.timed_ns * states_.front().findings().processors);
  if (now.cpu_ns && (states_.size() == 1 || sample.pauses == 0)) {
    sample.cpu_ns = *now.cpu_ns - before.cpu_ns.value_or(0);
  }
  return timing;
}

CallResult Call::finish() {
  states_.front().conclude();
  if (definition_.teardown) {
    states_.front().invoke(definition_.teardown);
  }
  CallResult result;
  result.requested = orders_.iterations;
  result.sliceable = !is_team();
  result.problem = states_.front().findings().problem;
  result.call_ns = machine_.clock().to_ns(machine_.clock().now() - began_at_);
  result.background_ns = machine_.background_ns() - background_at_start_;
  result.timing = timing_since({});
  for (const ThreadState& state : states_) {
    add_findings(result, state.findings());
  }
  if (result.status == model::Status::Ok &&
      (went_backwards_ || result.call_ns < result.timing.loop_ns)) {
    result.status = model::Status::Error;
    result.message = "the clock went backwards; natively, try another with --clock";
  }
  return result;
}

}  // namespace twintick::measure
