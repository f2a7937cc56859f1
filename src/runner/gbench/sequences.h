#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace twintick::gbench {

/// Of one benchmark. More would not be measured in a day.
inline constexpr std::size_t max_rows = 100'000;

struct Sequence {
  std::vector<std::int64_t> values;
  /// Why there are no values.
  std::string fault;
};

/// The bounds, and between them zero and the positive and negative powers of `multiplier`.
Sequence geometric(std::int64_t low, std::int64_t high, int multiplier);
/// From `low` in steps, up to `high` at most.
Sequence arithmetic(std::int64_t low, std::int64_t high, int step);

}  // namespace twintick::gbench
