#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace twintick::session {

/// What the system's counters show at one moment. Each may count from any start.
struct LoadReading {
  double wall_seconds = 0;
  /// Of all processors together.
  double busy_seconds = 0;
  /// The part of that which was the host's own work.
  double own_seconds = 0;
  std::uint32_t processors = 0;
};

/// A time in which the host can account for all of its own work.
struct LoadSpan {
  LoadReading first;
  LoadReading last;
};

/// The share of the machine, from 0 to 1, that other programs used in every one of the spans: one
/// alone may have seen the tail of a build. Empty if no span is long enough to tell.
std::optional<double> other_load(const std::vector<LoadSpan>& spans);

}  // namespace twintick::session
