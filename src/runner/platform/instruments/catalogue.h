#pragma once

#include <map>
#include <string>

#include "runner/measure/instrument.h"

// Every target reports the same counters under the same names, whether or not it can count them.

namespace twintick::platform::catalogue {

inline constexpr const char* pmu = "PMU Counter";
inline constexpr const char* cycles = "CPU cycles";
inline constexpr const char* instructions = "CPU instructions";
inline constexpr const char* instructions_per_cycle = "Instructions per cycle";
inline constexpr const char* branch_misses = "Branch misses";
inline constexpr const char* cache_misses = "Cache misses";

inline constexpr const char* software = "Software Counter";
inline constexpr const char* cpu_time = "CPU time";
inline constexpr const char* page_faults = "Page faults";
inline constexpr const char* context_switches = "Context switches";

/// An instrument's readings with their units, and no values yet.
inline std::map<std::string, measure::Reading> blank_pmu_readings() {
  std::map<std::string, measure::Reading> readings;
  readings[cycles].unit = "cycles";
  readings[instructions].unit = "instructions";
  readings[instructions_per_cycle].is_ratio = true;
  readings[branch_misses].unit = "misses";
  readings[cache_misses].unit = "misses";
  return readings;
}

inline std::map<std::string, measure::Reading> blank_software_readings() {
  std::map<std::string, measure::Reading> readings;
  readings[cpu_time].unit = "ns";
  readings[page_faults].unit = "faults";
  readings[context_switches].unit = "switches";
  return readings;
}

}  // namespace twintick::platform::catalogue
