#include "runner/platform/instruments.h"
#include "runner/platform/instruments/absent.h"
#include "runner/platform/instruments/catalogue.h"

namespace twintick::platform {

measure::Instruments make_instruments() {
  const char* const reason = "WebAssembly has no access to counters; see the native target";
  measure::Instruments instruments(2);
  instruments[0] = std::make_unique<AbsentInstrument>(catalogue::software,
                                                      catalogue::blank_software_readings, reason);
  instruments[1] =
      std::make_unique<AbsentInstrument>(catalogue::pmu, catalogue::blank_pmu_readings, reason);
  return instruments;
}

}  // namespace twintick::platform
