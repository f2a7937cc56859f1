#include "runner/measure/calibrator.h"

#include <algorithm>

#include "model/limits.h"

namespace twintick::measure {
namespace {

/// Long enough that starting and ending threads does not show.
constexpr double threaded_batch_seconds = 0.02;
/// A long call has no more, even if the batch is tiny since the first iterations were slow.
constexpr std::uint64_t max_slices = 256;
/// Short calls that are asked to be long are their own long calls, and show their course in these.
constexpr std::uint64_t slices_of_long_batch = 16;
/// An iteration this slow is spent on a sample, unless the first is unlike the others.
constexpr double slow_iteration_ns = 100e6;
/// Every sliced call first passes what the short calls left in the caches, for this long at most.
constexpr double max_usual_settling_ns = 8e6;

/// The most that work of `warm_ns` takes when its code has never run: page faults and symbol
/// look-ups natively; under an engine, compiling it and running the baseline tier.
double cold_code_limit_ns(double warm_ns, bool jit) {
  return jit ? 10 * warm_ns + 10e6 : 1.5 * warm_ns + 200e3;
}

double requested_batch_ns(const Definition& definition) {
  return 1e9 * definition.min_seconds.value_or(definition.threads > 1 ? threaded_batch_seconds : 0);
}

/// How much slower a long call's iterations are than a short one's, where that is clear.
double slowdown_of(const model::Calibration& calibration) {
  if (calibration.short_ns <= 0 || calibration.long_ns <= 0) {
    return 1;
  }
  const double ratio = calibration.long_ns / calibration.short_ns;
  return ratio < 0.8 ? ratio : std::max(ratio / 1.5, 1.0);
}

}  // namespace

Calibrator::Calibrator(const Definition& definition, const model::Procedure& procedure, bool jit,
                       bool alone, double clock_step_ns)
    : fixed_(procedure.iterations ? procedure.iterations : definition.iterations),
      own_count_(definition.iterations.has_value()),
      jit_(jit),
      quick_(procedure.quick),
      long_batches_(requested_batch_ns(definition) > Settling::max_batch_ns),
      inherited_(procedure.calibration.has_value()),
      calibration_(procedure.calibration.value_or(model::Calibration{})),
      batch_size_(clock_step_ns, requested_batch_ns(definition), calibration_.first_call),
      warm_up_({jit, alone, procedure.expected_ns, calibration_.warm_after_ns}) {}

std::optional<std::uint64_t> Calibrator::next_long_call() const {
  if (settling_) {
    return settling_->next_call();
  }
  return call_length_ ? call_length_->next_call() : std::nullopt;
}

std::uint64_t Calibrator::iterations() const {
  return next_long_call().value_or(fixed_.value_or(batch_size_.iterations()));
}

TrialSlicer Calibrator::slicer() const {
  // Calls that stand for whole-call samples have to hold their first iteration, as those do.
  const bool first_apart = sliced() || !warm_;
  if (warm_ && sliced()) {
    return {first_apart, std::max(layout().batch, iterations() / max_slices)};
  }
  return {first_apart,
          long_batches_ ? iterations() / slices_of_long_batch + 1 : model::max_iterations};
}

void Calibrator::observe(const Trial& trial, std::span<const Timing> slices) {
  sliceable_ = sliceable_ && trial.sliceable;
  if (!cold_) {
    cold_ = trial;
  } else if (trial.first) {
    const double first_ns = trial.first->ns_per_iteration();
    first_iteration_ns_ = std::min(first_iteration_ns_.value_or(first_ns), first_ns);
  }
  if (settling_) {
    settling_->observe(trial, slices, calibration_);
  } else if (call_length_) {
    call_length_->observe(trial, calibration_);
  } else {
    observe_short_call(fixed_ ? trial.whole() : trial);
    if (settling_ && long_batches_) {
      settling_->observe(trial, slices, calibration_);
    }
  }
  if (done()) {
    batch_size_.keep_at_least(calibration_.least_batch);
  }
}

void Calibrator::observe_sample(const Trial& trial) {
  batch_size_.observe(trial, true);
}

// Under an engine a dear call has to last until the optimised code is ready for the next one.
void Calibrator::observe_short_call(const Trial& trial) {
  if (!fixed_ && !batch_size_.observe(trial, jit_ || !sliceable_)) {
    warm_up_.restart();
  } else if (warm_up_.observe(trial)) {
    end_warm_up();
  }
}

void Calibrator::end_warm_up() {
  warm_ = true;
  const Trial& typical = warm_up_.best();
  // As with KeepRunningBatch(max_iterations).
  const bool one_lump = !typical.first && typical.steady.completed > 1;
  sliceable_ = sliceable_ && !one_lump;
  if (inherited_) {
    return;
  }
  calibration_.short_ns = typical.steady.ns_per_iteration();
  calibration_.warm_after_ns = warm_up_.warm_after_ns();
  if (typical.dear()) {
    calibration_.first_call = typical.requested;
  }
  if (typical.steady.loop_ns_per_iteration() >= slow_iteration_ns && typical.first &&
      model::bias_of(typical.first->ns_per_iteration(), calibration_.short_ns, 1.25) ==
          model::Bias::None) {
    calibration_.first_call = 1;
    calibration_.settling = 0;
  }
  if (sliced()) {
    settling_.emplace(typical, layout().batch, quick_);
  } else if (!own_count_) {
    call_length_.emplace(typical, fixed_.has_value());
  }
}

Layout Calibrator::layout() const {
  const Trial& typical = warm_up_.best();
  Layout layout{.sliced = sliced(),
                .batch = fixed_.value_or(batch_size_.iterations()),
                .iteration_ns = typical.steady.loop_ns_per_iteration(),
                .overhead_ns = typical.overhead_ns()};
  if (!layout.sliced) {
    // The function may run more than it is asked for.
    const std::uint64_t count = std::max(layout.batch, typical.whole().steady.completed);
    layout.batch_ns = layout.overhead_ns + layout.iteration_ns * static_cast<double>(count);
    return layout;
  }
  const double slowdown = slowdown_of(calibration_);
  layout.iteration_ns *= slowdown;
  layout.lump = typical.first.value_or(typical.steady).completed;
  layout.batch = batch_size_.for_slice(typical.steady, slowdown);
  layout.batch_ns = layout.iteration_ns * static_cast<double>(std::max(layout.batch, layout.lump));
  layout.settling = calibration_.settling;
  if (layout.iteration_ns < max_usual_settling_ns) {
    const std::uint64_t most =
        scaled(1, max_usual_settling_ns / std::max(layout.iteration_ns, 0.01));
    layout.settling = std::max(layout.settling, std::min(typical.requested + layout.batch, most));
  }
  return layout;
}

void Calibrator::write_to(model::Round& round) const {
  round.settled = warm_up_.settled();
  round.sliced = sliced();
  round.count_dependent = calibration_.count_dependent;
  round.bias = calibration_.bias;
  round.first_iteration_ns = first_iteration_ns_;
  const Timing& warm = warm_up_.best().steady;
  if (const auto& first = cold_->first) {
    const double warm_ns = first_iteration_ns_.value_or(warm.ns_per_iteration());
    if (first->ns_per_iteration() > cold_code_limit_ns(warm_ns, jit_)) {
      round.first_iteration_ns = first->ns_per_iteration();
    }
  }
  // With a count of its own, the benchmark by itself is its first call.
  if (own_count_ &&
      cold_->whole().steady.sample.elapsed_ns > cold_code_limit_ns(warm.sample.elapsed_ns, jit_)) {
    round.bias = model::Bias::Low;
  }
}

}  // namespace twintick::measure
