#include "runner/platform/instruments/pmu.h"

#include <array>

#include "runner/platform/instruments/catalogue.h"

namespace twintick::platform {
namespace {

struct HardwareEvent {
  const char* name;
  std::uint64_t config;
};

constexpr std::array<HardwareEvent, 4> hardware_events{{
    {catalogue::cycles, PERF_COUNT_HW_CPU_CYCLES},
    {catalogue::instructions, PERF_COUNT_HW_INSTRUCTIONS},
    {catalogue::branch_misses, PERF_COUNT_HW_BRANCH_MISSES},
    {catalogue::cache_misses, PERF_COUNT_HW_CACHE_MISSES},
}};

std::vector<Event> events_to_open() {
  std::vector<Event> events;
  events.reserve(hardware_events.size());
  for (const HardwareEvent& event : hardware_events) {
    events.push_back({.type = PERF_TYPE_HARDWARE, .config = event.config});
  }
  return events;
}

void derive_instructions_per_cycle(std::map<std::string, measure::Reading>& readings) {
  const measure::Reading& cycles = readings[catalogue::cycles];
  const measure::Reading& instructions = readings[catalogue::instructions];
  measure::Reading& ratio = readings[catalogue::instructions_per_cycle];
  if (!cycles.value || !instructions.value) {
    ratio.reason = cycles.value ? instructions.reason : cycles.reason;
  } else if (*cycles.value == 0) {
    ratio.reason = "the PMU counted no cycles; see whether `perf stat` counts any here";
  } else {
    ratio.value = *instructions.value / *cycles.value;
  }
}

}  // namespace

PmuInstrument::PmuInstrument(PerfSystem& system)
    : events_(system, events_to_open(), system.core_kinds()) {}

std::string PmuInstrument::id() const {
  return catalogue::pmu;
}

std::map<std::string, measure::Reading> PmuInstrument::take_measurements() {
  auto readings = catalogue::blank_pmu_readings();
  const std::vector<measure::Reading> totals = events_.take_totals();
  for (std::size_t event = 0; event < hardware_events.size(); ++event) {
    measure::Reading& reading = readings[hardware_events[event].name];
    reading.value = totals[event].value;
    reading.reason = totals[event].reason;
  }
  derive_instructions_per_cycle(readings);
  return readings;
}

}  // namespace twintick::platform
