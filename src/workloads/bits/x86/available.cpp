#include "workloads/bits/x86/kernels.h"

namespace twintick::workloads::bits {

// These tests also ask whether the operating system saves the registers.
std::vector<Kernels> available_kernels() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("popcnt")) {
    return {portable_kernels};
  }
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512vbmi") || !__builtin_cpu_supports("avx512vbmi2")) {
    return {avx2_kernels, portable_kernels};
  }
  return {avx512_kernels, avx2_kernels, portable_kernels};
}

}  // namespace twintick::workloads::bits
