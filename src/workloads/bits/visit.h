#pragma once

#include <cstdint>

namespace twintick::workloads::bits {

/// The widths differ so that no compiler updates both as one vector, which is slower.
struct Visits {
  std::uint64_t count = 0;
  std::uint32_t index_sum = 0;

  bool operator==(const Visits&) const = default;
};

/// What every scan calls for each set bit: a real call on every target.
void visit(Visits& visits, std::uint32_t index);

}  // namespace twintick::workloads::bits
