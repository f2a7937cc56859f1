#include "core/session/load.h"

#include <algorithm>

namespace twintick::session {

std::optional<double> other_load(const std::vector<LoadSpan>& spans) {
  // The system counts in hundredths of a second.
  constexpr double shortest_seconds = 0.08;
  std::optional<double> least;
  for (const auto& [first, last] : spans) {
    const double elapsed = last.wall_seconds - first.wall_seconds;
    if (elapsed >= shortest_seconds && last.processors > 0) {
      const double others =
          (last.busy_seconds - first.busy_seconds) - (last.own_seconds - first.own_seconds);
      least = std::clamp(others / (elapsed * last.processors), 0.0, least.value_or(1));
    }
  }
  return least;
}

}  // namespace twintick::session
