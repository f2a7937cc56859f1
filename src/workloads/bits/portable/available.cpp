#include "workloads/bits/kernels.h"

namespace twintick::workloads::bits {

std::vector<Kernels> available_kernels() {
  return {portable_kernels};
}

}  // namespace twintick::workloads::bits
