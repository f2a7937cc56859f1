#include "runner/platform/instruments.h"
#include "runner/platform/instruments/absent.h"
#include "runner/platform/instruments/catalogue.h"
#include "runner/platform/instruments/resource_usage.h"

namespace twintick::platform {

measure::Instruments make_instruments() {
  measure::Instruments instruments;
  instruments.push_back(std::make_unique<ResourceUsageInstrument>());
  instruments.push_back(std::make_unique<AbsentInstrument>(
      catalogue::pmu, catalogue::blank_pmu_readings,
      "hardware counters are read through perf_event_open; run on Linux"));
  return instruments;
}

}  // namespace twintick::platform
