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
/// A loop that is mostly paused stops growing here, however little of it is timed.
constexpr double max_loop_ns = 100e6;
/// Costly set-up leaves the caches cold and allows few calls, so the batch grows with it, to here.
constexpr double max_setup_share_ns = 50e6;

std::uint64_t scaled(std::uint64_t iterations, double factor) {
  const double wanted = std::ceil(static_cast<double>(iterations) * factor);
  return static_cast<std::uint64_t>(
      std::clamp(wanted, 1.0, static_cast<double>(model::max_iterations)));
}

}  // namespace

BatchSize::BatchSize(double step_ns, double min_ns, std::optional<std::uint64_t> fixed)
    : step_ns_(step_ns),
      floor_ns_(std::max({min_batch_ns, min_steps * step_ns, min_ns})),
      fixed_(fixed.has_value()),
      iterations_(fixed.value_or(1)) {}

double BatchSize::target_ns() const {
  return std::max(floor_ns_, std::min(setup_ns_, max_setup_share_ns));
}

bool BatchSize::observe(const Timing& timing) {
  if (fixed_) {
    return true;
  }
  setup_ns_ = std::min(setup_ns_, timing.call_ns - timing.loop_ns);
  const bool long_enough = timing.timed_ns >= target_ns() ||
                           timing.loop_ns >= std::max(max_loop_ns, 2 * target_ns()) ||
                           timing.requested >= model::max_iterations;
  if (long_enough) {
    shrink(timing);
  } else {
    grow(timing);
  }
  return long_enough;
}

// The cost may rise faster than the count, so one step is limited, unless each call is dear.
void BatchSize::grow(const Timing& timing) {
  const double max_factor = setup_ns_ > 10e6 ? 100 : 10;
  const double loop_limit_ns = std::max(max_loop_ns, 2 * target_ns());
  const double factor = std::min({max_factor, headroom * target_ns() / (timing.timed_ns + step_ns_),
                                  headroom * loop_limit_ns / (timing.loop_ns + step_ns_)});
  iterations_ = scaled(std::max(timing.requested, timing.completed), std::max(factor, 1.1));
  oversized_in_a_row_ = 0;
}

// One long batch may be an interruption, so it takes two. The root damps a cost that is not linear.
void BatchSize::shrink(const Timing& timing) {
  const double excess = timing.timed_ns / (headroom * target_ns());
  oversized_in_a_row_ = excess > 4 ? oversized_in_a_row_ + 1 : 0;
  if (oversized_in_a_row_ >= 2) {
    iterations_ = scaled(timing.requested, 1 / std::sqrt(excess));
  }
}

}  // namespace twintick::measure
