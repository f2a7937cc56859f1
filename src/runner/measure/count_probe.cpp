#include "runner/measure/count_probe.h"

#include <algorithm>

namespace twintick::measure {
namespace {

/// An eighth of a batch still spans a dozen steps of the clock.
constexpr std::uint64_t divisor = 8;
/// Small and full batches alternate, so that a change in the machine's speed reaches both.
constexpr int calls_to_confirm = 5;

}  // namespace

CountProbe::CountProbe(const Timing& full)
    : full_iterations_(full.requested),
      full_ns_(full.ns_per_iteration),
      done_(full.requested < divisor || full.timed_ns < full.loop_ns / 2) {}

std::uint64_t CountProbe::iterations() const {
  return calls_ % 2 == 0 ? full_iterations_ / divisor : full_iterations_;
}

void CountProbe::observe(const Timing& timing) {
  double& best_ns = calls_ % 2 == 0 ? small_ns_ : full_ns_;
  best_ns = std::min(best_ns, timing.ns_per_iteration);
  ++calls_;
  // The second bound catches a fixed cost inside the timed span, from about a quarter of a batch.
  dependent_ = full_ns_ > 1.8 * small_ns_ || small_ns_ > 2.5 * full_ns_;
  done_ = !dependent_ || calls_ == calls_to_confirm;
}

}  // namespace twintick::measure
