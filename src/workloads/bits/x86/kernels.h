#pragma once

#include "workloads/bits/kernels.h"

namespace twintick::workloads::bits {

/// Needs AVX2, BMI1 and POPCNT.
extern const Kernels avx2_kernels;

/// Needs those, and the AVX-512 extensions F, BW, VBMI and VBMI2.
extern const Kernels avx512_kernels;

}  // namespace twintick::workloads::bits
