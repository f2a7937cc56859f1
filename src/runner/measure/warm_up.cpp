#include "runner/measure/warm_up.h"

#include <algorithm>
#include <cmath>

// Noise only ever adds time, so windows of batches are compared by their fastest.

namespace twintick::measure {
namespace {

struct Pacing {
  double window_ns;
  double cap_ns;
};
constexpr Pacing native_pacing{4e6, 40e6};
constexpr Pacing jit_pacing{10e6, 400e6};

/// Baseline code runs at a steady speed while the optimiser works elsewhere. So the first round
/// waits this long on any engine, and later ones wait until they are near what it reached.
constexpr double jit_patience_ns = 100e6;
constexpr double near_expected = 1.35;
/// A slow spell of the machine keeps them from it too, so unless they are far from it they wait
/// only some times as long as the first round needed.
constexpr double far_from_expected = 2;
constexpr double patience_factor = 4;
constexpr double min_patience_ns = 40e6;

/// Calls this slow get no more warm-up than shows that they are slow.
constexpr double slow_call_ns = 500e6;

}  // namespace

bool WarmUp::observe(const Trial& trial) {
  batches_.push_back(trial);
  spent_ns_ = spent_ns_ ? *spent_ns_ + trial.call_ns : 0;

  const auto& expected = conditions_.expected_ns;
  if (trial.call_ns >= slow_call_ns && expected &&
      trial.steady.ns_per_iteration() <= 3 * *expected) {
    return true;
  }
  // A sliced call settles by itself. It needs only that the engine has had time for its code.
  if (trial.sliceable && (conditions_.jit ? trial.steady.loop_ns >= slow_call_ns : trial.dear())) {
    return true;
  }
  if (trial.dear() && conditions_.jit && expected && batches_.size() >= 2 && !engine_busy() &&
      trial.steady.ns_per_iteration() <= near_expected * *expected) {
    return true;
  }
  const bool comparable = batches_.size() >= 2 * window();
  const bool steady = comparable && !moving() && !engine_busy();
  if (steady && !too_early()) {
    return true;
  }
  if (batches_.size() >= 2 && out_of_time()) {
    // A slow first call is cold by nature; that alone does not put the next ones in doubt.
    settled_ = steady || (batches_.size() == 2 && trial.call_ns >= slow_call_ns);
    return true;
  }
  return false;
}

std::size_t WarmUp::window() const {
  const Pacing& pacing = conditions_.jit ? jit_pacing : native_pacing;
  const double call_ns = std::max(batches_.back().call_ns, 1.0);
  const double least = call_ns < 50e6 ? 2 : 1;
  return static_cast<std::size_t>(std::clamp(std::ceil(pacing.window_ns / call_ns), least, 12.0));
}

const Trial& WarmUp::best_of(std::size_t begin, std::size_t end) const {
  const Trial* best = &batches_[begin];
  for (std::size_t index = begin + 1; index < end; ++index) {
    if (batches_[index].steady.ns_per_iteration() < best->steady.ns_per_iteration()) {
      best = &batches_[index];
    }
  }
  return *best;
}

const Trial& WarmUp::best() const {
  return best_of(batches_.size() - std::min(window(), batches_.size()), batches_.size());
}

double WarmUp::warm_after_ns() const {
  double remaining_ns = 0;
  bool reached = false;
  for (const Trial& trial : batches_) {
    remaining_ns += reached ? trial.call_ns : 0;
    reached = reached || trial.steady.ns_per_iteration() <= 1.1 * best().steady.ns_per_iteration();
  }
  return std::max(spent_ns_.value_or(0) - remaining_ns, 1.0);
}

bool WarmUp::moving() const {
  const std::size_t middle = batches_.size() - window();
  const double before = best_of(middle - window(), middle).steady.ns_per_iteration();
  const double now = best().steady.ns_per_iteration();
  return now < 0.92 * before || now > 1.25 * before;
}

bool WarmUp::engine_busy() const {
  if (!conditions_.jit || !conditions_.single_threaded) {
    return false;
  }
  double background_ns = 0;
  double wall_ns = 0;
  for (std::size_t index = batches_.size() - window(); index < batches_.size(); ++index) {
    background_ns += batches_[index].background_ns;
    wall_ns += batches_[index].call_ns;
  }
  return background_ns > 0.4 * wall_ns;
}

// A sliced call keeps the code that it starts with, so a round that starts too early is lost.
bool WarmUp::too_early() const {
  if (!conditions_.jit) {
    return false;
  }
  if (!conditions_.expected_ns) {
    return spent_ns_ < jit_patience_ns;
  }
  const double time_ns = best().steady.ns_per_iteration();
  const double patience_ns =
      conditions_.warm_after_ns > 0 && time_ns <= far_from_expected * *conditions_.expected_ns
          ? std::clamp(patience_factor * conditions_.warm_after_ns, min_patience_ns,
                       jit_patience_ns)
          : jit_patience_ns;
  return time_ns > near_expected * *conditions_.expected_ns && spent_ns_ < patience_ns;
}

bool WarmUp::out_of_time() const {
  const Pacing& pacing = conditions_.jit ? jit_pacing : native_pacing;
  const double room_for_batches_ns = std::min(8 * batches_.back().call_ns, slow_call_ns);
  // Calls that the clock cannot see use up no time, so they are counted too.
  return spent_ns_ >= std::max(pacing.cap_ns, room_for_batches_ns) || batches_.size() >= 500;
}

}  // namespace twintick::measure
