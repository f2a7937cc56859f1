#pragma once

#include <cstddef>
#include <span>
#include <vector>

// What a series of times looks like, beyond its percentiles.

namespace twintick::analysis {

enum class Trend { None, Rising, Falling };

/// A steady, clear change from first to last. A single step or a burst is not one.
Trend trend_of(std::span<const double> times);

/// The times form two well-separated groups, each with at least a fifth of them; or the slow
/// ones are fewer, but so slow that the mean is 1.5 times the median.
bool has_two_modes(std::vector<double> times);

struct Histogram {
  /// One more than `counts`. In equal ratios, or in equal steps if a time is zero.
  std::vector<double> edges;
  std::vector<std::size_t> counts;
};

/// Of at least one time; none is left out.
Histogram histogram_of(std::vector<double> times, std::size_t max_bins);

}  // namespace twintick::analysis
