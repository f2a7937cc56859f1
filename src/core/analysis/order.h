#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Order statistics and the mean. No input may be empty or hold NaN.

namespace twintick::analysis {

std::vector<double> sorted(std::vector<double> values);

/// Nearest rank: the smallest value with `percent` of all at or below it.
double percentile(std::span<const double> ascending, std::uint32_t percent);

/// The middle value, or the mean of the two middle ones.
double median(std::vector<double> values);

double mean(std::span<const double> values);

enum class Average { Median, Mean };

}  // namespace twintick::analysis
