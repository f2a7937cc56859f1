#include "runner/measure/settling.h"

#include <algorithm>
#include <span>

#include "runner/measure/batch_size.h"

namespace twintick::measure {
namespace {

using model::Bias;
using model::bias_of;

/// Time for dependent loads to fetch 32 MiB.
constexpr double long_call_ns = 50e6;
constexpr double quick_long_call_ns = 20e6;
constexpr double min_slices = 8;
/// A start that differs by less from the rest is the machine's doing as often as not.
constexpr double start_differs = 1.2;
constexpr double settled_within = 1.1;
/// A cost in proportion to the count rises by 2.3 from a call's second quarter to its last.
constexpr double clear_trend = 1.3;

double median_of(std::span<const Timing> slices) {
  std::vector<double> times(slices.size());
  for (std::size_t count = 0; count < slices.size(); ++count) {
    times[count] = slices[count].ns_per_iteration();
    for (std::size_t at = count; at > 0 && times[at] < times[at - 1]; --at) {
      std::swap(times[at], times[at - 1]);
    }
  }
  return times[times.size() / 2];
}

/// How a figure from the second quarter errs, if every quarter moves on in the same direction. A
/// change in the machine's speed is a single step.
Bias trend_of(std::span<const Timing> slices) {
  const std::size_t quarter = slices.size() / 4;
  const auto level = [&](std::size_t index) {
    return median_of(slices.subspan(index * quarter, quarter));
  };
  const Bias trend = bias_of(level(1), level(3), clear_trend);
  for (std::size_t index = 0; index < 3; ++index) {
    if (bias_of(level(index), level(index + 1), settled_within) != trend) {
      return Bias::None;
    }
  }
  return trend;
}

/// The slices before the time first comes near `steady_ns`. Interruptions make single slices slow,
/// so a rise counts only when it lasts.
std::size_t unsettled_slices(std::span<const Timing> slices, double steady_ns, Bias start) {
  const auto settled = [&](const Timing& slice) {
    return bias_of(slice.ns_per_iteration(), steady_ns, settled_within) != start;
  };
  const auto found = std::search_n(slices.begin(), slices.end(), start == Bias::Low ? 3 : 1, true,
                                   [&](const Timing& slice, bool) { return settled(slice); });
  return static_cast<std::size_t>(found - slices.begin());
}

}  // namespace

Settling::Settling(const Trial& warm, std::uint64_t batch, bool quick) : last_try_(quick) {
  const double batch_ns = warm.steady.loop_ns_per_iteration() * static_cast<double>(batch);
  // Most of it has to lie beyond what the short calls have run.
  wanted_ns_ = std::max(
      {quick ? quick_long_call_ns : long_call_ns, min_slices * batch_ns, 4 * warm.steady.loop_ns});
  if (batch_ns <= max_batch_ns) {
    plan(warm);
  } else {
    wanted_ns_ = 0;
    last_try_ = true;
  }
}

// The cost may rise with the count, so the length is reached in steps, unless each call is dear.
void Settling::plan(const Trial& last) {
  const double factor = wanted_ns_ / std::max(last.steady.loop_ns, 1.0);
  next_call_ = scaled(last.requested, std::min(factor, last.dear() ? 64.0 : 8.0));
  if (next_call_ <= last.requested) {
    next_call_.reset();
  }
}

void Settling::observe(const Trial& trial, std::span<const Timing> slices,
                       model::Calibration& calibration) {
  next_call_.reset();
  if (trial.steady.loop_ns < wanted_ns_ / 2) {
    return plan(trial);
  }
  const std::size_t quarter = slices.size() / 4;
  if (quarter == 0) {
    return;
  }
  const double steady_ns = median_of(slices.last(quarter));
  const Bias start =
      bias_of(median_of(slices.first(std::min<std::size_t>(quarter, 3))), steady_ns, start_differs);
  const Bias trend = trend_of(slices);
  const std::size_t unsettled =
      start == Bias::None ? 0 : unsettled_slices(slices, steady_ns, start);
  const bool too_short = 2 * unsettled > slices.size() || trend != Bias::None;

  calibration.long_ns = steady_ns;
  if (too_short && !last_try_) {
    suspected_ = start;
    last_try_ = true;
    // Twice the count is four times the time, if the cost is in proportion to the count.
    next_call_ = scaled(trial.requested, trend == Bias::Low ? 2 : 4);
    wanted_ns_ = 0;
    return;
  }
  // What two calls do not agree on was a change in the machine's speed.
  if (suspected_ && suspected_ != start) {
    return;
  }
  // Unlike a replay or rare work, work that is sized by the count is slower in every slice.
  double start_ns = steady_ns;
  for (const Timing& slice : slices.first(quarter)) {
    start_ns = std::min(start_ns, slice.ns_per_iteration());
  }
  const bool sized = bias_of(calibration.short_ns, start_ns, beyond_doubt) == Bias::Low;
  calibration.bias = sized ? Bias::Low : trend;
  calibration.count_dependent = calibration.bias == Bias::Low;
  // A start that is too fast may be a replay, and the next call would replay all of this one.
  const bool replays = start == Bias::Low && !too_short &&
                       bias_of(calibration.short_ns, steady_ns, clear_trend) == Bias::Low;
  for (const Timing& slice : slices.first(replays ? slices.size() : unsettled)) {
    calibration.settling += slice.completed;
  }
}

}  // namespace twintick::measure
