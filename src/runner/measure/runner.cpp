#include "runner/measure/runner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/concat.h"

namespace twintick::measure {
namespace {

/// Less than starting one thread costs, and more than reading two CPU clocks can be off by.
constexpr double other_thread_ns = 10'000;
/// A call cannot be cancelled, and on a page's own thread nothing is drawn while it lasts.
constexpr double own_call_ns = 150e6;

bool declares_threads(const Definition& definition, const model::Procedure& procedure) {
  return definition.threads > 1 || definition.own_threads > 0 || procedure.own_threads > 0;
}

/// Slow batches and coarse clocks get fewer samples, never shorter ones.
std::uint32_t affordable_samples(bool alone, bool quick, double batch_ns) {
  const double most = alone ? 60 : quick ? 12 : 24;
  const double budget_ns = alone ? 500e6 : 80e6;
  const double least = alone ? (batch_ns < 1e9 ? 5 : 3) : (batch_ns < 100e6 ? 3 : 1);
  return static_cast<std::uint32_t>(std::clamp(budget_ns / std::max(batch_ns, 1.0), least, most));
}

/// Enough for a 32-bit overflow to show in a running hash, unless iterations are slow.
std::uint64_t affordable_checksum_iterations(const Layout& layout) {
  return layout.iteration_ns < 20e6 ? 16 : 1;
}

}  // namespace

Runner::Runner(const api::Row& row, const model::Procedure& procedure, Machine& machine,
               double clock_step_ns, std::function<void()> await_turn)
    : definition_(*row.definition),
      params_(procedure.params.empty() ? row.params : procedure.params),
      procedure_(procedure),
      alone_(!await_turn),
      machine_(machine),
      sampler_({[this](Purpose purpose, const Timing& batch) { record_batch(purpose, batch); },
                alone_ ? [] {} : std::move(await_turn)}),
      used_other_threads_(declares_threads(definition_, procedure)) {
  model::Round& round = reply_.round;
  round.clock_step_ns = clock_step_ns;
  round.manual_time = definition_.manual_time;
  round.once =
      !procedure.raw && definition_.iterations == 1U && procedure.iterations.value_or(1) == 1;
  if (round.once) {
    procedure_.samples = 1;
    round.bias = machine.compiles_while_running() && !round.manual_time ? model::Bias::High
                                                                        : model::Bias::None;
  }
  if (procedure.allocations && definition_.iterations) {
    procedure_.iterations = definition_.iterations;
  }
  if (procedure.calibration && procedure.calibration->one_thread) {
    pin();
  }
  reply_.count_is_fixed = count_is_fixed();
  if (procedure.raw || round.once) {
    round.sliced = procedure.raw && procedure.span;
    begin_sampling();
  } else {
    calibrator_.emplace(definition_, procedure, machine.compiles_while_running(),
                        !used_other_threads_, clock_step_ns);
  }
}

Step Runner::step() {
  if (phase_ == Phase::Done) {
    return Step::Done;
  }
  if (!call_) {
    call();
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

void Runner::call() {
  Orders orders{reply_.checksum_iterations, params_, definition_.threads, phase_ == Phase::Checksum,
                reply_.round.once};
  if (phase_ == Phase::Calibration) {
    orders.iterations = calibrator_->iterations();
    trial_slicer_.emplace(calibrator_->slicer());
  } else if (phase_ == Phase::Sampling) {
    if (alone_) {
      take_turn(own_turn(), std::nullopt);
    }
    orders.iterations = sampler_.begin_call(layout());
  }
  call_phase_ = phase_;
  busy_ns_ = procedure_.probe ? machine_.busy_ns() : std::nullopt;
  const bool sliced =
      phase_ == Phase::Calibration || (phase_ == Phase::Sampling && reply_.round.sliced);
  call_.emplace(definition_, std::move(orders), machine_, instruments_,
                sliced ? static_cast<Slicer*>(this) : nullptr);
}

void Runner::take(const Timing& slice) {
  if (call_phase_ == Phase::Calibration) {
    trial_slicer_->take(slice);
  } else {
    sampler_.take(slice);
  }
}

std::uint64_t Runner::next_count(std::uint64_t left) {
  return call_phase_ == Phase::Calibration ? trial_slicer_->next_count(left)
                                           : sampler_.next_count(left);
}

void Runner::abandon(model::Status status, const std::string& message) {
  reply_.status = status;
  reply_.message = message;
  phase_ = Phase::Done;
}

void Runner::record(const CallResult& result) {
  if (call_phase_ == Phase::Checksum) {
    record_checksum(result, reply_.checksum_iterations);
    phase_ = Phase::Done;
    return;
  }
  reply_.label = result.label;
  if (result.problem.size != 0) {
    reply_.round.problem_size = result.problem.size;
    if (definition_.curve == model::Curve::Own) {
      reply_.round.own_curve = result.problem.own_curve;
    }
  }
  has_checksum_ = has_checksum_ || result.awaits_check;
  if (call_phase_ == Phase::Calibration) {
    record_trial(trial_slicer_->finish(result));
    if (phase_ == Phase::Sampling && reply_.round.sliced && !alone_) {
      tally_.add_plain(result);
    }
  } else {
    record_sampling_call(result);
  }
}

void Runner::record_trial(const Trial& trial) {
  std::vector<model::Sample>& warmup = reply_.round.warmup;
  if (count_is_fixed()) {
    warmup.push_back(trial.whole().steady.sample);
  } else {
    // Later first iterations are mostly the clock's own time.
    if (trial.first && !calibrator_->started()) {
      warmup.push_back(trial.first->sample);
    }
    for (const Timing& slice : trial_slicer_->slices()) {
      warmup.push_back(slice.sample);
    }
  }
  // A clock that has stopped would let the batch grow without end.
  if (trial.call_ns == 0 && !advances(machine_.clock())) {
    return abandon(model::Status::Error, "the clock has stopped");
  }
  used_other_threads_ = used_other_threads_ || trial.background_ns > other_thread_ns;
  // On an engine, the other threads that can be seen are its compilers.
  const bool helped = !machine_.compiles_while_running() && trial.call_ns > 1e6 &&
                      trial.background_ns > trial.call_ns / 20;
  reply_.works_between_turns =
      trial.sliceable && !count_is_fixed() &&
      (reply_.works_between_turns || helped || declares_threads(definition_, procedure_));
  const bool was_warm = calibrator_->warm();
  calibrator_->observe(trial, trial_slicer_->slices());
  // Threads inherit the pinning, so it waits until warm-up has shown that there are none.
  if (!was_warm && calibrator_->warm() && !used_other_threads_) {
    pin();
  }
  if (calibrator_->done()) {
    calibrator_->write_to(reply_.round);
    reply_.calibration = calibrator_->calibration();
    reply_.calibration.one_thread = !used_other_threads_;
    begin_sampling();
  }
}

void Runner::pin() {
  if (procedure_.pin_cpu && !reply_.round.pinned_cpu && machine_.pin(*procedure_.pin_cpu)) {
    reply_.round.pinned_cpu = procedure_.pin_cpu;
  }
}

Layout Runner::layout() const {
  Layout layout = calibrator_ ? calibrator_->layout()
                              : Layout{reply_.round.sliced, procedure_.iterations.value_or(1)};
  if (procedure_.span) {
    return covering(*procedure_.span, layout, count_is_fixed());
  }
  if (!count_is_fixed()) {
    layout.batch = std::max(layout.batch, least_batch_);
  }
  return layout;
}

void Runner::begin_sampling() {
  const Layout chosen = layout();
  reply_.iterations = chosen.batch;
  reply_.settling = chosen.settling;
  reply_.batch_ns = chosen.batch_ns;
  reply_.samples = procedure_.span ? chosen.samples_in_span
                                   : procedure_.samples.value_or(affordable_samples(
                                         alone_, procedure_.quick, chosen.batch_ns));
  reply_.round.spanned = procedure_.span ? model::Spanned::ForOthers : model::Spanned::No;
  reply_.checksum_iterations = definition_.checksum_iterations.value_or(
      definition_.iterations.value_or(affordable_checksum_iterations(chosen)));
  if (procedure_.counters) {
    instruments_ = machine_.instruments();
  } else if (auto meter = procedure_.allocations ? machine_.allocation_meter()
                          : procedure_.profile   ? machine_.profiler()
                                                 : nullptr) {
    instruments_ = Instruments(1);
    instruments_.front() = std::move(meter);
  }
  phase_ = Phase::Sampling;
}

protocol::Turn Runner::own_turn() const {
  const Layout chosen = layout();
  const double start_ns =
      chosen.overhead_ns + chosen.iteration_ns * static_cast<double>(chosen.settling);
  const double left = reply_.samples - samples_taken_;
  const double batches =
      procedure_.span ? left : std::max(own_call_ns, 4 * start_ns) / std::max(chosen.batch_ns, 1.0);
  return {.samples =
              chosen.sliced ? static_cast<std::uint32_t>(std::clamp(batches, 1.0, left)) : 1};
}

void Runner::take_turn(const protocol::Turn& turn, std::optional<std::uint64_t> iterations) {
  least_batch_ = iterations.value_or(1);
  sampler_.begin_turn(turn, layout());
}

void Runner::record_sampling_call(const CallResult& result) {
  if (reply_.round.sliced && !result.sliceable) {
    return abandon(model::Status::Error,
                   "the benchmark timed its loop in another way than in its earlier calls");
  }
  sampler_.end_call(result.timing);
  if (!sampler_.rehearsing()) {
    tally_.add_relative(result);
  }
  // A figure from the benchmark's own clock would take in the turns of the others.
  if (!sampler_.rehearsing() && !sampler_.waited()) {
    tally_.add_plain(result);
  }
  if (!calibrator_) {
    record_checksum(result, result.timing.sample.iterations);
  } else if (!reply_.round.sliced) {
    calibrator_->observe_sample(whole_trial(result));
    reply_.iterations = procedure_.span ? reply_.iterations : calibrator_->layout().batch;
  }
  // A loop that runs in lumps can cover a span in fewer slices than were planned.
  if (alone_ && (samples_taken_ >= reply_.samples || (procedure_.span && reply_.round.sliced))) {
    end_sampling(std::nullopt);
  }
}

void Runner::record_batch(Purpose purpose, const Timing& batch) {
  for (const auto& instrument : instruments_) {
    instrument->end_batch(purpose == Purpose::Sample);
    const auto readings = instrument->take_measurements();
    if (purpose == Purpose::Sample) {
      tally_.add(instrument->id(), readings, batch.sample.iterations);
    }
  }
  samples_taken_ += purpose == Purpose::Sample ? 1 : 0;
  if (purpose == Purpose::Sample || purpose == Purpose::Rehearsal) {
    reply_.round.samples.push_back(batch.sample);
  } else if (purpose == Purpose::Settling && samples_taken_ == 0) {
    reply_.round.warmup.push_back(batch.sample);
  }
  if (const std::optional<double> before_ns = busy_ns_) {
    busy_ns_ = machine_.busy_ns();
    if (purpose == Purpose::Sample && busy_ns_) {
      reply_.round.samples.back().cpu_ns = std::max(std::round(*busy_ns_ - *before_ns), 0.0);
    }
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
  phase_ = wanted && calibrator_ ? Phase::Checksum : Phase::Done;
}

void Runner::record_checksum(const CallResult& result, std::uint64_t iterations) {
  if (result.checksum) {
    reply_.round.checksum = model::hex_digits(result.checksum->bits(), 16);
    reply_.round.checksum_tolerance = result.checksum->tolerance;
    reply_.round.checksum_iterations = iterations;
  }
}

protocol::Reply Runner::take_reply() {
  tally_.write_to(reply_.round);
  reply_.done = phase_ == Phase::Done;
  if (reply_.done) {
    reply_.round.peak_memory_bytes = machine_.peak_memory_bytes();
  }
  protocol::Reply reply = reply_;
  reply_.round.warmup.clear();
  reply_.round.samples.clear();
  return reply;
}

}  // namespace twintick::measure
