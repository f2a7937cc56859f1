#include "runner/measure/call_length.h"

#include <algorithm>

#include "model/limits.h"
#include "runner/measure/batch_size.h"

namespace twintick::measure {
namespace {

using model::Bias;

/// Calls of at least this length count as long.
constexpr double long_enough_ns = 16e6;
/// A long call takes in the interruptions that the best of several short ones escapes.
constexpr double agreement = 1.35;
/// Long and short calls alternate, so that a change in the machine's speed reaches both.
constexpr int long_calls_to_confirm = 3;
/// Calls this long outlast any cache, and a longer one would cost too much.
constexpr double max_compared_ns = 100e6;
constexpr double longer_still = 4;

/// The cost may rise with the count, so the length is reached in steps.
std::optional<std::uint64_t> towards_long(const Trial& trial) {
  if (trial.steady.loop_ns >= long_enough_ns || trial.requested >= model::max_iterations) {
    return std::nullopt;
  }
  const double factor = 1.5 * long_enough_ns / std::max(trial.steady.loop_ns, 1.0);
  return scaled(std::max(trial.requested, trial.steady.completed), std::min(factor, 8.0));
}

}  // namespace

CallLength::CallLength(const Trial& warm, bool fixed)
    : short_{warm.requested, warm.steady.ns_per_iteration()},
      may_lengthen_(!fixed),
      next_call_(towards_long(warm)) {
  if (!next_call_ && warm.steady.loop_ns < max_compared_ns &&
      warm.requested < model::max_iterations) {
    next_call_ = scaled(warm.requested, longer_still);
  }
}

void CallLength::observe(const Trial& trial, model::Calibration& calibration) {
  const double time_ns = trial.steady.ns_per_iteration();
  if (trial.requested == short_.iterations) {
    short_.ns_per_iteration = time_ns;
    next_call_ = long_.iterations;
    return;
  }
  next_call_ = long_calls_ == 0 ? towards_long(trial) : std::nullopt;
  if (next_call_) {
    return;
  }
  long_ = {trial.requested, time_ns};
  calibration.long_ns = long_.ns_per_iteration;
  const Bias bias = model::bias_of(short_.ns_per_iteration, long_.ns_per_iteration, agreement);
  if (bias == Bias::None) {
    return;
  }
  const bool was_lengthened = calibration.least_batch > 1;
  if (++long_calls_ == long_calls_to_confirm ||
      (was_lengthened &&
       model::bias_of(short_.ns_per_iteration, long_.ns_per_iteration, beyond_doubt) == bias)) {
    disagree(bias, calibration);
  } else {
    next_call_ = short_.iterations;
  }
}

void CallLength::disagree(Bias bias, model::Calibration& calibration) {
  if (may_lengthen_ && long_.iterations < model::max_iterations) {
    may_lengthen_ = false;
    calibration.least_batch = long_.iterations;
    short_ = long_;
    long_calls_ = 0;
    next_call_ = scaled(short_.iterations, longer_still);
    return;
  }
  calibration.bias = bias;
  calibration.count_dependent = calibration.least_batch > 1;
  // Where the cost keeps rising, longer samples would be no truer.
  calibration.least_batch = bias == Bias::Low ? 1 : calibration.least_batch;
}

}  // namespace twintick::measure
