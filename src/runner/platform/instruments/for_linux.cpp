#include "runner/platform/instruments.h"
#include "runner/platform/instruments/linux_software.h"
#include "runner/platform/instruments/pmu.h"

namespace twintick::platform {

measure::Instruments make_instruments() {
  measure::Instruments instruments;
  instruments.push_back(std::make_unique<LinuxSoftwareInstrument>(linux_perf_system()));
  // Last, so that it is the innermost and counts none of the other's work.
  instruments.push_back(std::make_unique<PmuInstrument>(linux_perf_system()));
  return instruments;
}

}  // namespace twintick::platform
