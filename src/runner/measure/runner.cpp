#include "runner/measure/runner.h"

#include <algorithm>
#include <utility>

#include "model/concat.h"

namespace twintick::measure {
namespace {

/// Long enough that starting and ending threads does not show.
constexpr double threaded_batch_seconds = 0.02;
/// Less than starting one thread costs, and more than reading two CPU clocks can be off by.
constexpr double other_thread_ns = 10'000;

bool declares_threads(const Definition& definition, const model::Procedure& procedure) {
  return definition.threads > 1 || definition.own_threads > 0 || procedure.own_threads > 0;
}

double requested_batch_ns(const Definition& definition, const model::Procedure& procedure) {
  const double by_default = definition.threads > 1 ? threaded_batch_seconds : 0;
  return 1e9 * definition.min_seconds.value_or(procedure.min_seconds.value_or(by_default));
}

/// Slow calls and coarse clocks get fewer samples, never shorter ones.
std::uint32_t affordable_samples(Mode mode, double call_ns) {
  const bool alone = mode == Mode::Alone;
  const double most = alone ? 60 : 24;
  const double budget_ns = alone ? 500e6 : 80e6;
  const double least = alone ? (call_ns < 1e9 ? 5 : 3) : (call_ns < 100e6 ? 3 : 1);
  return static_cast<std::uint32_t>(std::clamp(budget_ns / std::max(call_ns, 1.0), least, most));
}

/// Enough for a 32-bit overflow to show in a running hash, unless iterations are slow.
std::uint64_t affordable_checksum_iterations(const Timing& timing) {
  return timing.loop_ns / static_cast<double>(timing.completed) < 20e6 ? 16 : 1;
}

}  // namespace

Runner::Runner(const api::Row& row, const model::Procedure& procedure, Mode mode, Machine& machine,
               double clock_step_ns)
    : definition_(*row.definition),
      params_(procedure.params.empty() ? row.params : procedure.params),
      procedure_(procedure),
      mode_(mode),
      machine_(machine),
      batch_size_(clock_step_ns, requested_batch_ns(definition_, procedure),
                  procedure.iterations ? procedure.iterations : definition_.iterations),
      warm_up_({machine.compiles_while_running(), !declares_threads(definition_, procedure),
                procedure.expected_ns}),
      used_other_threads_(declares_threads(definition_, procedure)) {
  reply_.round.clock_step_ns = clock_step_ns;
  reply_.round.manual_time = definition_.manual_time;
  if (procedure.raw) {
    reply_.samples = procedure.samples.value_or(1);
    phase_ = Phase::Sampling;
  }
}

Step Runner::step() {
  if (phase_ == Phase::Done) {
    return Step::Done;
  }
  if (!call_) {
    call_.emplace(definition_, next_orders(), machine_, instruments_);
  }
  if (call_->waiting()) {
    return Step::Waiting;
  }
  const CallResult result = call_->finish();
  if (result.status == model::Status::Ok) {
    call_.reset();
    record(result);
  } else {
    // The call stays: callbacks that the benchmark left behind may still use its state.
    abandon(result.status, result.message);
  }
  return phase_ == Phase::Done ? Step::Done : Step::More;
}

void Runner::abandon(model::Status status, const std::string& message) {
  reply_.status = status;
  reply_.message = message;
  phase_ = Phase::Done;
}

Orders Runner::next_orders() const {
  Orders orders{batch_size_.iterations(), params_, definition_.threads, phase_ == Phase::Checksum};
  if (phase_ == Phase::Probe && probe_) {
    orders.iterations = probe_->iterations();
  } else if (phase_ == Phase::Checksum) {
    orders.iterations = reply_.checksum_iterations;
  } else if (suggested_ && !batch_size_.fixed()) {
    orders.iterations = std::max(orders.iterations, *suggested_);
  }
  return orders;
}

void Runner::record(const CallResult& result) {
  if (phase_ == Phase::Checksum) {
    record_checksum(result, reply_.checksum_iterations);
    phase_ = Phase::Done;
    return;
  }
  reply_.label = result.label;
  has_checksum_ = has_checksum_ || result.awaits_check;
  if (phase_ == Phase::WarmUp) {
    record_warm_up(result);
  } else if (phase_ == Phase::Probe) {
    record_probe(result);
  } else {
    record_sample(result);
  }
}

void Runner::record_warm_up(const CallResult& result) {
  reply_.round.warmup.push_back(result.sample);
  used_other_threads_ = used_other_threads_ || result.timing.background_ns > other_thread_ns;
  if (!batch_size_.observe(result.timing)) {
    warm_up_.restart();
    // A clock that has stopped would let the batch grow without end.
    if (result.timing.call_ns == 0 && !advances(machine_.clock())) {
      abandon(model::Status::Error, "the clock has stopped");
    }
    return;
  }
  if (!warm_up_.observe(result.timing)) {
    return;
  }
  reply_.round.settled = warm_up_.settled();
  // Threads inherit the pinning, so it waits until warm-up has shown that there are none.
  if (procedure_.pin_cpu && !used_other_threads_ && machine_.pin(*procedure_.pin_cpu)) {
    reply_.round.pinned_cpu = procedure_.pin_cpu;
  }
  probe_.emplace(warm_up_.best());
  if (batch_size_.fixed() || definition_.threads > 1 || probe_->done()) {
    begin_sampling();
  } else {
    phase_ = Phase::Probe;
  }
}

void Runner::record_probe(const CallResult& result) {
  reply_.round.warmup.push_back(result.sample);
  probe_->observe(result.timing);
  if (probe_->done()) {
    reply_.round.count_dependent = probe_->dependent();
    begin_sampling();
  }
}

void Runner::begin_sampling() {
  const Timing& typical = warm_up_.best();
  reply_.samples = procedure_.samples.value_or(affordable_samples(mode_, typical.call_ns));
  reply_.checksum_iterations = definition_.checksum_iterations.value_or(
      definition_.iterations.value_or(affordable_checksum_iterations(typical)));
  if (procedure_.counters) {
    instruments_ = machine_.instruments();
  }
  phase_ = Phase::Sampling;
}

void Runner::record_sample(const CallResult& result) {
  reply_.round.samples.push_back(result.sample);
  ++samples_taken_;
  tally_.add(result);
  for (const auto& instrument : instruments_) {
    tally_.add(instrument->id(), instrument->take_measurements(), result.sample.iterations);
  }
  batch_size_.observe(result.timing);
  if (procedure_.raw) {
    record_checksum(result, result.sample.iterations);
  }
  if (mode_ == Mode::Alone && samples_taken_ >= reply_.samples) {
    end_sampling(std::nullopt);
  }
}

void Runner::end_sampling(std::optional<std::uint64_t> checksum_iterations) {
  if (phase_ != Phase::Sampling) {
    return;
  }
  instruments_.clear();
  if (checksum_iterations && !definition_.checksum_iterations && !definition_.iterations) {
    reply_.checksum_iterations = *checksum_iterations;
  }
  const bool wanted = has_checksum_ || definition_.checksum_iterations;
  phase_ = wanted && !procedure_.raw ? Phase::Checksum : Phase::Done;
}

void Runner::record_checksum(const CallResult& result, std::uint64_t iterations) {
  if (result.checksum) {
    reply_.round.checksum = model::hex_digits(*result.checksum, 16);
    reply_.round.checksum_iterations = iterations;
  }
}

protocol::Reply Runner::take_reply() {
  tally_.write_to(reply_.round);
  reply_.iterations = batch_size_.iterations();
  reply_.done = phase_ == Phase::Done;
  protocol::Reply reply = reply_;
  reply_.round.warmup.clear();
  reply_.round.samples.clear();
  return reply;
}

}  // namespace twintick::measure
