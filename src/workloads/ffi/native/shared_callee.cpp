#include "workloads/ffi/native/shared_callee.h"

#include "workloads/ballast.h"

std::uint32_t twintick_shared_accumulate(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  static std::uint32_t total = 0;
  // Nothing could inline this one; the ballast makes it the same work as the other callees.
  twintick::workloads::ballast(&total);
  return total += a + b + c;
}
