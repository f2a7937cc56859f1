// Collected by the runner in each round: the benchmark's own, and with --counters its instruments'.

#include <algorithm>
#include <cmath>
#include <map>

#include "core/figures/figure.h"

namespace twintick::figures {
namespace {

/// In the order they first appear. A rate's values are per iteration, so that the time has no part
/// in a comparison of them.
std::vector<Reading> read_counters(const Figure& /*figure*/, const Source& source) {
  std::vector<Reading> readings;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> positions;
  for (const model::Round& round : source.measurement->rounds) {
    for (const model::Counter& counter : round.counters) {
      const auto [entry, added] =
          positions.try_emplace({counter.instrument, counter.name}, readings.size());
      if (added) {
        readings.push_back({{counter.name, counter.instrument, counter.unit, counter.kind}});
      }
      Reading& reading = readings[entry->second];
      if (counter.value && std::isfinite(*counter.value)) {
        reading.values.push_back(*counter.value);
      } else {
        reading.reason = counter.reason.empty() ? "it is not a finite number" : counter.reason;
      }
    }
  }
  return readings;
}

/// An instrument's are as noisy as times. A benchmark's may be a time of its own, so only a steady
/// one is held to its last digits.
bool counters_differ(const Reading& before, const Reading& after, const model::Comparison& terms) {
  if (!before.instrument.empty() || before.values.empty() || after.values.empty()) {
    return before.instrument.empty() && before.values.empty() != after.values.empty();
  }
  const Separation values(before, after);
  const double rounding = values.size * 1e-9;
  const bool steady = values.repeated && values.spread <= rounding;
  return values.gap > (steady ? rounding : std::max(values.spread, values.size * terms.margin));
}

}  // namespace

std::vector<Figure> counters() {
  return {{.read = read_counters, .differs = counters_differ}};
}

}  // namespace twintick::figures
