#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads/bits/bitmap.h"
#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {

/// `Kernels::decode` may overwrite this many entries past the last index.
inline constexpr std::size_t decode_slack = 64;

/// The tuned kernels for one instruction set.
struct Kernels {
  const char* name;
  /// Visits the set bits in order.
  void (*word_scan)(Bitmap map, Visits& visits);
  /// As `decode_scalar`, but `out` needs room for `decode_slack` more.
  std::size_t (*decode)(Bitmap map, std::uint32_t* out);
};

extern const Kernels portable_kernels;

/// Those that this processor can run, the fastest first.
std::vector<Kernels> available_kernels();

/// How `test_each_bit` tests a bit in this build.
extern const char* const test_bit_kernel;

}  // namespace twintick::workloads::bits
