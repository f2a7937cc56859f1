#include "runner/platform/native/calibrated_clock.h"
#include "runner/platform/native/clocks.h"

namespace twintick::platform {
namespace {

/// The processor may read this register early or late, unless a barrier stands on each side.
measure::Ticks read_virtual_count() {
  measure::Ticks count = 0;
  asm volatile("isb\n\tmrs %0, cntvct_el0\n\tisb" : "=r"(count) : : "memory");
  return count;
}

}  // namespace

// Every 64-bit Arm processor has this register. The rate in cntfrq_el0 is only what the firmware
// has written there, so it is measured.
std::unique_ptr<measure::Clock> make_processor_clock(measure::Clock& reference) {
  return std::make_unique<CalibratedClock<read_virtual_count>>("cntvct_el0", reference);
}

}  // namespace twintick::platform
