#include "runner/measure/call.h"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "runner/measure/describe_exception.h"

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
  result.sample.iterations += findings.iterations;
  result.sample.pauses = std::max(result.sample.pauses, findings.pauses);
  add_total(result.bytes, findings.bytes_per_iteration, findings.iterations);
  add_total(result.items, findings.items_per_iteration, findings.iterations);
  result.awaits_check = result.awaits_check || findings.awaits_check || findings.checksum;
  if (findings.checksum) {
    result.checksum = result.checksum.value_or(0) + *findings.checksum;
  }
  for (const auto& [name, counter] : findings.counters) {
    result.counters[name].value += counter.value;
    result.counters[name].per = counter.per;
  }
}

}  // namespace

Call::Call(const Definition& definition, Orders orders, Machine& machine,
           const Stopwatch::Instruments& instruments)
    : definition_(definition),
      orders_(std::move(orders)),
      machine_(machine),
      stopwatch_(machine, instruments, orders_.threads),
      background_at_start_(machine.background_ns()),
      began_at_(machine.clock().now()) {
  for (int index = 0; index < orders_.threads; ++index) {
    states_.emplace_back(orders_, machine, stopwatch_, index);
  }
  if (definition.setup) {
    states_.front().invoke(definition.setup);
  }
  if (orders_.threads > 1) {
    run_threads();
  } else if (!states_.front().abandoned()) {
    states_.front().invoke(definition.function);
  }
}

void Call::run_threads() {
  ThreadState& first = states_.front();
  std::vector<std::thread> threads;
  for (std::size_t index = 1; index < states_.size(); ++index) {
    try {
      if (!first.abandoned()) {
        threads.emplace_back([this, &state = states_[index]] {
          state.invoke(definition_.function);
          state.conclude();
        });
      }
    } catch (...) {
      first.fail(describe_exception(machine_));
    }
    if (threads.size() < index) {
      stopwatch_.excuse_thread();
    }
  }
  if (!first.abandoned()) {
    first.invoke(definition_.function);
  }
  first.conclude();
  for (std::thread& thread : threads) {
    thread.join();
  }
}

CallResult Call::finish() {
  states_.front().conclude();
  if (definition_.teardown) {
    states_.front().invoke(definition_.teardown);
  }
  const Ticks ended_at = machine_.clock().now();
  CallResult result;
  result.timing.background_ns = machine_.background_ns() - background_at_start_;
  for (const ThreadState& state : states_) {
    add_findings(result, state.findings());
  }
  if (result.status == model::Status::Ok) {
    add_times(result, ended_at);
  }
  return result;
}

void Call::add_times(CallResult& result, Ticks ended_at) const {
  const Clock& clock = machine_.clock();
  const auto threads = static_cast<double>(states_.size());
  double paused_ns = 0;
  double manual_ns = 0;
  for (const ThreadState& state : states_) {
    paused_ns += clock.to_ns(state.findings().paused) / threads;
    manual_ns += state.findings().manual_seconds * 1e9 / threads;
  }
  Timing& timing = result.timing;
  timing.requested = orders_.iterations;
  timing.completed = std::max<std::uint64_t>(1, result.sample.iterations / states_.size());
  timing.loop_ns = clock.to_ns(stopwatch_.span());
  timing.timed_ns = timing.loop_ns - paused_ns;
  timing.call_ns = clock.to_ns(ended_at - began_at_);
  if (paused_ns < 0 || timing.timed_ns < 0 || timing.call_ns < timing.loop_ns) {
    result.status = model::Status::Error;
    result.message = "the clock went backwards; natively, try another with --clock";
    return;
  }

  model::Sample& sample = result.sample;
  // No clock steps by less than a nanosecond, and whole numbers are short and quick to read.
  const double charged_ns = timing.timed_ns * states_.front().findings().processors;
  sample.elapsed_ns = definition_.manual_time ? manual_ns : std::round(charged_ns);
  if (states_.size() == 1 || sample.pauses == 0) {
    sample.cpu_ns = stopwatch_.cpu_ns();
  }
  timing.ns_per_iteration = sample.ns_per_iteration();
}

}  // namespace twintick::measure
