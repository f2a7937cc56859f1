#include "runner/measure/allocation_meter.h"
#include "runner/platform/native/allocator.h"

namespace twintick::platform {

std::unique_ptr<measure::Instrument> make_allocation_meter() {
  return std::make_unique<measure::AllocationMeter>(
      "natively, allocations are counted only on Linux; see a wasm target");
}

}  // namespace twintick::platform
