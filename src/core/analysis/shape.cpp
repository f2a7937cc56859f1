#include "core/analysis/shape.h"

#include <algorithm>

#include "core/analysis/logarithm.h"
#include "core/analysis/order.h"

namespace twintick::analysis {
namespace {

/// Smaller effects are everyday noise on a shared machine.
constexpr double clear_trend = 1.15;
constexpr double clear_gap = 1.25;

struct Quartiles {
  double low;
  double middle;
  double high;
};

Quartiles quartiles_of(std::span<const double> values) {
  const std::vector<double> ascending = sorted({values.begin(), values.end()});
  return {percentile(ascending, 25), percentile(ascending, 50), percentile(ascending, 75)};
}

bool climbs(const Quartiles& first, const Quartiles& second, const Quartiles& third) {
  // Each third must do a share of the climb, or one step between two flat stretches would pass.
  const double share = (third.middle - first.middle) / 8;
  return first.high < second.low && second.high < third.low &&
         third.middle > first.middle * clear_trend && second.middle - first.middle > share &&
         third.middle - second.middle > share;
}

}  // namespace

Trend trend_of(std::span<const double> times) {
  const std::size_t third = times.size() / 3;
  if (third < 3) {
    return Trend::None;
  }
  const Quartiles early = quartiles_of(times.first(third));
  const Quartiles middle = quartiles_of(times.subspan(third, times.size() - 2 * third));
  const Quartiles late = quartiles_of(times.last(third));
  if (climbs(early, middle, late)) {
    return Trend::Rising;
  }
  return climbs(late, middle, early) ? Trend::Falling : Trend::None;
}

bool has_two_modes(std::vector<double> times) {
  if (times.size() < 10) {
    return false;
  }
  const std::vector<double> ascending = sorted(std::move(times));
  const std::span<const double> all(ascending);
  if (const double middle = percentile(all, 50); middle > 0 && mean(all) > 1.5 * middle) {
    return true;
  }
  const std::size_t smallest_group = std::max<std::size_t>(3, all.size() / 5);
  // A batch that straddles a change of mode lands between the two.
  const std::size_t between = all.size() / 15;
  const auto spread = [](std::span<const double> group) {
    return percentile(group, 75) / percentile(group, 25) - 1;
  };
  for (std::size_t split = smallest_group; split + between + smallest_group <= all.size();
       ++split) {
    const auto fast = all.first(split);
    const auto slow = all.subspan(split + between);
    if (fast.front() > 0 && slow.front() > fast.back() * clear_gap &&
        slow.front() / fast.back() - 1 > 3 * std::max(spread(fast), spread(slow))) {
      return true;
    }
  }
  return false;
}

Histogram histogram_of(std::vector<double> times, std::size_t max_bins) {
  const std::vector<double> ascending = sorted(std::move(times));
  const double min = ascending.front();
  const double max = ascending.back();
  const std::size_t bins = min == max ? 1 : std::min(max_bins, ascending.size());
  Histogram histogram{.edges = {min}, .counts = {}};
  auto counted = ascending.begin();
  for (std::size_t bin = 1; bin < bins; ++bin) {
    const double part = static_cast<double>(bin) / static_cast<double>(bins);
    const double edge =
        min > 0 ? portable_exp2(portable_log2(min) * (1 - part) + portable_log2(max) * part)
                : max * part;
    histogram.edges.push_back(std::clamp(edge, histogram.edges.back(), max));
    const auto end = std::lower_bound(counted, ascending.end(), histogram.edges.back());
    histogram.counts.push_back(static_cast<std::size_t>(end - counted));
    counted = end;
  }
  histogram.edges.push_back(max);
  histogram.counts.push_back(static_cast<std::size_t>(ascending.end() - counted));
  return histogram;
}

}  // namespace twintick::analysis
