#pragma once

#include <cstddef>
#include <cstdint>

namespace twintick::workloads::yield {

/// Seeded choices for a nanosecond or so each, the same on every target and in the peers' programs.
class Dice {
 public:
  explicit Dice(std::size_t seed) : state_(static_cast<std::uint32_t>(seed) * 2'654'435'761U) {}

  /// Below `sides`. It comes from the high bits, the good ones of a linear congruential generator.
  std::size_t roll(std::size_t sides) {
    state_ = state_ * 1'664'525U + 1'013'904'223U;
    return static_cast<std::size_t>(std::uint64_t{state_} * sides >> 32U);
  }

 private:
  std::uint32_t state_;
};

}  // namespace twintick::workloads::yield
