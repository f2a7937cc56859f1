#pragma once

#include <span>

// The C libraries' log and exp differ in the last digit, which would show in reports. These use
// only operations that IEEE 754 rounds exactly, and are good to about 14 digits.

namespace twintick::analysis {

/// `value` is positive and finite.
double portable_log2(double value);
double portable_exp2(double exponent);

/// Of at least one value, all positive and finite.
double geometric_mean(std::span<const double> values);

}  // namespace twintick::analysis
