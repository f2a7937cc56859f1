#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace twintick::measure {

using Ticks = std::int64_t;

class Clock {
 public:
  virtual ~Clock() = default;

  virtual Ticks now() = 0;
  [[nodiscard]] virtual double ns_per_tick() const = 0;
  [[nodiscard]] virtual std::string name() const = 0;

  [[nodiscard]] double to_ns(Ticks ticks) const {
    return static_cast<double>(ticks) * ns_per_tick();
  }
};

struct ClockTraits {
  /// The smallest advance. Browsers coarsen it on purpose, so it is measured, not assumed.
  double step_ns = 0;
  double read_ns = 0;
};

/// Waits for the next step. False if it does not come.
bool advances(Clock& clock);

/// Empty if the clock stood still or went back.
std::optional<ClockTraits> examine(Clock& clock);

}  // namespace twintick::measure
