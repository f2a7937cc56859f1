#include "core/analysis/logarithm.h"

#include <cmath>

namespace twintick::analysis {
namespace {

constexpr int fraction_bits = 52;

}  // namespace

double portable_log2(double value) {
  int exponent = 0;
  double mantissa = 2 * std::frexp(value, &exponent);
  double fraction = 0;
  // Squaring doubles the logarithm, which shifts its next bit before the point.
  for (int bit = 1; bit <= fraction_bits; ++bit) {
    mantissa *= mantissa;
    if (mantissa >= 2) {
      mantissa /= 2;
      fraction += std::ldexp(1.0, -bit);
    }
  }
  return exponent - 1 + fraction;
}

double portable_exp2(double exponent) {
  const double whole = std::floor(exponent);
  double fraction = exponent - whole;
  double root = 2;
  double power = 1;
  for (int bit = 1; bit <= fraction_bits; ++bit) {
    root = std::sqrt(root);
    fraction *= 2;
    if (fraction >= 1) {
      fraction -= 1;
      power *= root;
    }
  }
  return std::ldexp(power, static_cast<int>(whole));
}

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) {
    sum += portable_log2(value);
  }
  return portable_exp2(sum / static_cast<double>(values.size()));
}

}  // namespace twintick::analysis
