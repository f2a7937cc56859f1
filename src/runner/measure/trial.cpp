#include "runner/measure/trial.h"

namespace twintick::measure {

Trial Trial::whole() const {
  Trial all = *this;
  if (first) {
    all.steady += *first;
    all.first.reset();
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

Trial whole_trial(const CallResult& result) {
  return {.requested = result.requested,
          .steady = result.timing,
          .call_ns = result.call_ns,
          .background_ns = result.background_ns};
}

Trial TrialSlicer::finish(const CallResult& result) {
  Trial trial = whole_trial(result);
  trial.sliceable = result.sliceable;
  if (!result.sliceable || slices_.empty()) {
    slices_.clear();
    take(result.timing);
  }
  if (first_apart_ && slices_.size() > 1) {
    trial.first = slices_.front();
    slices_.erase(slices_.begin());
  }
  trial.steady = {};
  for (const Timing& slice : slices_) {
    trial.steady += slice;
  }
  return trial;
}

}  // namespace twintick::measure
