#pragma once

#include "workloads/bits/kernels.h"

namespace twintick::workloads::bits {

/// Needs AVX2, BMI1 and POPCNT.
extern const Kernels avx2_kernels;

}  // namespace twintick::workloads::bits
