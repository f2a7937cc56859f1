#pragma once

#include <array>
#include <cstdint>

#include "twintick/state.h"
#include "workloads/bits/kernels.h"

namespace twintick::workloads::bits {

inline constexpr std::uint32_t map_bits = 1U << 20;

/// One bit in this many is set.
inline constexpr std::array<std::int64_t, 5> densities{1, 2, 8, 64, 1024};

/// One iteration turns one map into the array of its set bits' indices. The benchmark's parameter
/// is the density. Every batch checks the count, and the checksum call each index.
void time_decode(State& state, decltype(Kernels::decode) decode);

}  // namespace twintick::workloads::bits
