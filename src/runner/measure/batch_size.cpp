#include "runner/measure/batch_size.h"

#include <algorithm>
#include <cmath>

#include "model/limits.h"

namespace twintick::measure {
namespace {

constexpr double min_batch_ns = 1e6;
/// Keeps the clock's rounding under 1% of a sample.
constexpr double min_steps = 100;
/// Room for the machine to speed up before a batch falls short.
constexpr double headroom = 1.25;
/// Costly set-up leaves the caches cold and allows few calls, so a call grows with it, to here.
constexpr double max_setup_share_ns = 50e6;

/// A loop that is mostly paused stops growing here, however little of it is timed.
double max_loop_ns(double target_ns) {
  return std::max(100e6, 2 * target_ns);
}

}  // namespace

std::uint64_t scaled(std::uint64_t iterations, double factor) {
  const double wanted = std::ceil(static_cast<double>(iterations) * factor);
  return static_cast<std::uint64_t>(
      std::clamp(wanted, 1.0, static_cast<double>(model::max_iterations)));
}

BatchSize::BatchSize(double step_ns, double min_ns, std::uint64_t first_count)
    : step_ns_(step_ns),
      floor_ns_(std::max({min_batch_ns, min_steps * step_ns, min_ns})),
      iterations_(first_count) {}

void BatchSize::keep_at_least(std::uint64_t iterations) {
  least_ = iterations;
  iterations_ = std::max(iterations_, least_);
}

bool BatchSize::observe(const Trial& trial, bool worth_setup) {
  setup_ns_ = std::min(setup_ns_, trial.overhead_ns());
  const double target_ns =
      std::max(floor_ns_, worth_setup ? std::min(setup_ns_, max_setup_share_ns) : 0);
  const Timing& timing = trial.steady;
  if (timing.timed_ns >= target_ns || timing.loop_ns >= max_loop_ns(target_ns) ||
      trial.requested >= model::max_iterations) {
    shrink(trial, target_ns);
    return true;
  }
  // The cost may rise faster than the count, so one step is limited, unless each call is dear.
  const double factor =
      std::clamp(factor_to_reach(target_ns, timing), 1.1, trial.dear() ? 100.0 : 10.0);
  const std::uint64_t first = trial.first ? trial.first->completed : 0;
  // The function may have run more than it was asked for, or less.
  const std::uint64_t rest = trial.requested - std::min(first, trial.requested);
  iterations_ =
      std::min(scaled(std::max(timing.completed, rest), factor) + first, model::max_iterations);
  oversized_in_a_row_ = 0;
  return false;
}

double BatchSize::factor_to_reach(double target_ns, const Timing& timing) const {
  return headroom * std::min(target_ns / (timing.timed_ns + step_ns_),
                             max_loop_ns(target_ns) / (timing.loop_ns + step_ns_));
}

// One long batch may be an interruption, so it takes two, or one of seconds. The root damps a cost
// that is not linear.
void BatchSize::shrink(const Trial& trial, double target_ns) {
  const double excess = trial.steady.timed_ns / (headroom * target_ns);
  oversized_in_a_row_ = excess > 4 ? oversized_in_a_row_ + 1 : 0;
  if (oversized_in_a_row_ >= 2 || (excess > 4 && trial.steady.timed_ns > 1e9)) {
    const std::uint64_t first = trial.first ? trial.first->completed : 0;
    iterations_ = std::max(least_, scaled(trial.steady.completed, 1 / std::sqrt(excess)) + first);
    iterations_ = std::min(iterations_, std::max(trial.requested, least_));
  }
}

std::uint64_t BatchSize::for_slice(const Timing& timing, double slowdown) const {
  // An iteration that is long enough by itself needs no headroom.
  const double each_ns = slowdown * timing.timed_ns / static_cast<double>(timing.completed);
  return each_ns >= floor_ns_
             ? 1
             : scaled(timing.completed, factor_to_reach(floor_ns_, timing) / slowdown);
}

}  // namespace twintick::measure
