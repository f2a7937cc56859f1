#include <cpuid.h>

#include <cstdint>

#include "runner/platform/native/calibrated_clock.h"
#include "runner/platform/native/clocks.h"

namespace twintick::platform {
namespace {

/// The fences keep the timed work from moving across the read in either direction.
measure::Ticks read_tsc() {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  asm volatile("lfence\n\trdtsc\n\tlfence" : "=a"(low), "=d"(high) : : "memory");
  return static_cast<measure::Ticks>((std::uint64_t{high} << 32U) | low);
}

bool tsc_is_invariant() {
  unsigned int eax = 0;
  unsigned int ebx = 0;
  unsigned int ecx = 0;
  unsigned int edx = 0;
  return __get_cpuid(0x80000007U, &eax, &ebx, &ecx, &edx) != 0 && (edx & (1U << 8U)) != 0;
}

}  // namespace

std::unique_ptr<measure::Clock> make_processor_clock(measure::Clock& reference) {
  return tsc_is_invariant() ? std::make_unique<CalibratedClock<read_tsc>>("rdtsc", reference)
                            : nullptr;
}

}  // namespace twintick::platform
