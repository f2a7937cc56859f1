#include "runner/measure/trial.h"

namespace twintick::measure {

Trial Trial::whole() const {
  Trial all = *this;
  if (first) {
    all.steady += *first;
    all.first.reset();
    all.slices = {all.steady};
  }
  all.sliceable = false;
  return all;
}

// A remainder joins the slice before it: by itself it might be too short to time.
std::uint64_t TrialSlicer::next_count(std::uint64_t left) {
  if (first_apart_ && slices_.empty()) {
    return 1;
  }
  return left / 2 < count_ ? left : count_;
}

Trial TrialSlicer::trial_of(const CallResult& result) const {
  Trial trial{.requested = result.requested,
              .call_ns = result.call_ns,
              .background_ns = result.background_ns,
              .sliceable = result.sliceable};
  trial.slices = result.sliceable && !slices_.empty() ? slices_ : std::vector{result.timing};
  if (first_apart_ && trial.slices.size() > 1) {
    trial.first = trial.slices.front();
    trial.slices.erase(trial.slices.begin());
  }
  for (const Timing& slice : trial.slices) {
    trial.steady += slice;
  }
  return trial;
}

}  // namespace twintick::measure
