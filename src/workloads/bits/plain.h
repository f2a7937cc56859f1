#pragma once

#include <cstddef>
#include <cstdint>

#include "workloads/bits/bitmap.h"
#include "workloads/bits/visit.h"

// The obvious ways over a bitmap, which the tuned kernels are measured against.

namespace twintick::workloads::bits {

/// Visits the set bits in order, with a new search from the next position after each.
void for_each_set_bit(Bitmap map, Visits& visits);

/// Visits the set bits in order by testing every position.
void test_each_bit(Bitmap map, Visits& visits);

/// Writes the indices of the set bits to `out`, in order, and returns how many there are.
std::size_t decode_scalar(Bitmap map, std::uint32_t* out);

}  // namespace twintick::workloads::bits
