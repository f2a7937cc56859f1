#pragma once

#include <limits>
#include <string>

#include "runner/measure/clock.h"

namespace twintick::platform {

/// A register that counts at a constant rate, which is measured against a reference clock.
template <measure::Ticks (*Read)()>
class CalibratedClock final : public measure::Clock {
 public:
  CalibratedClock(const char* name, measure::Clock& reference) : name_(name) {
    const Coincidence first = read_both(reference);
    Coincidence last = first;
    while (reference.to_ns(last.reference - first.reference) < calibration_ns) {
      last = read_both(reference);
    }
    ns_per_tick_ = reference.to_ns(last.reference - first.reference) /
                   static_cast<double>(last.own - first.own);
  }

  measure::Ticks now() override { return Read(); }
  [[nodiscard]] double ns_per_tick() const override { return ns_per_tick_; }
  [[nodiscard]] std::string name() const override { return name_; }

 private:
  /// Both ends are known to some 50 ns, so the rate is good to 1 part in 20,000.
  static constexpr double calibration_ns = 2e6;

  struct Coincidence {
    measure::Ticks own = 0;
    measure::Ticks reference = 0;
  };

  /// Of several tries, the one where the least could have come between the two clocks.
  static Coincidence read_both(measure::Clock& reference) {
    Coincidence best;
    measure::Ticks narrowest = std::numeric_limits<measure::Ticks>::max();
    for (int attempt = 0; attempt < 16; ++attempt) {
      const measure::Ticks before = Read();
      const measure::Ticks now = reference.now();
      const measure::Ticks width = Read() - before;
      if (width < narrowest) {
        narrowest = width;
        best = {before + width / 2, now};
      }
    }
    return best;
  }

  const char* name_;
  double ns_per_tick_ = 0;
};

}  // namespace twintick::platform
