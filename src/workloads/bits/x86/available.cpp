#include "workloads/bits/kernels.h"
#include "workloads/bits/x86/avx2.h"

namespace twintick::workloads::bits {

std::vector<Kernels> available_kernels() {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("popcnt")) {
    return {avx2_kernels, portable_kernels};
  }
  return {portable_kernels};
}

}  // namespace twintick::workloads::bits
