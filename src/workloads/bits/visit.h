#pragma once

#include <cstdint>

namespace twintick::workloads::bits {

/// Both wrap at 32 bits.
struct Visits {
  std::uint32_t count = 0;
  std::uint32_t index_sum = 0;

  bool operator==(const Visits&) const = default;
};

/// What every scan calls for each set bit: a real call on every target.
void visit(std::uint32_t index);

/// The visits since this was last called.
Visits take_visits();

}  // namespace twintick::workloads::bits
