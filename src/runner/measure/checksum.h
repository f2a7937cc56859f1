#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

namespace twintick::measure {

/// What a thread gave to `State::checksum`, or the sum over the threads.
struct Checksum {
  std::uint64_t whole = 0;
  double floating = 0;
  /// Present if the value is floating-point; see `model::Round::checksum_tolerance`.
  std::optional<double> tolerance;

  [[nodiscard]] Checksum plus(const Checksum& other) const {
    return {whole + other.whole, floating + other.floating,
            tolerance < other.tolerance ? other.tolerance : tolerance};
  }

  /// The signs of zero and of NaN differ between processors, and are left out.
  [[nodiscard]] std::uint64_t bits() const {
    if (!tolerance) {
      return whole;
    }
    const double sum = floating + static_cast<double>(static_cast<std::int64_t>(whole));
    return std::isnan(sum) ? 0x7FF8'0000'0000'0000 : std::bit_cast<std::uint64_t>(sum);
  }
};

}  // namespace twintick::measure
