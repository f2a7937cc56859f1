#include "runner/platform/instruments/resource_usage.h"

#include <sys/resource.h>

#include <ctime>

#include "runner/platform/instruments/catalogue.h"

namespace twintick::platform {

std::string ResourceUsageInstrument::id() const {
  return catalogue::software;
}

ResourceUsageInstrument::Usage ResourceUsageInstrument::read() {
  rusage usage{};
  timespec cpu{};
  if (getrusage(RUSAGE_SELF, &usage) != 0 || clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu) != 0) {
    failed_ = true;
  }
  return {.cpu_ns = std::int64_t{cpu.tv_sec} * 1'000'000'000 + cpu.tv_nsec,
          .page_faults = usage.ru_minflt + usage.ru_majflt,
          .context_switches = usage.ru_nvcsw + usage.ru_nivcsw};
}

void ResourceUsageInstrument::start() {
  at_start_ = read();
}

void ResourceUsageInstrument::stop() {
  const Usage now = read();
  total_.cpu_ns += now.cpu_ns - at_start_.cpu_ns;
  total_.page_faults += now.page_faults - at_start_.page_faults;
  total_.context_switches += now.context_switches - at_start_.context_switches;
}

std::map<std::string, measure::Reading> ResourceUsageInstrument::take_measurements() {
  auto readings = catalogue::blank_software_readings();
  if (failed_) {
    for (auto& [name, reading] : readings) {
      reading.reason = "the system refused getrusage or the CPU clock; allow both in the sandbox";
    }
  } else {
    readings[catalogue::cpu_time].value = static_cast<double>(total_.cpu_ns);
    readings[catalogue::page_faults].value = static_cast<double>(total_.page_faults);
    readings[catalogue::context_switches].value = static_cast<double>(total_.context_switches);
  }
  total_ = {};
  failed_ = false;
  return readings;
}

}  // namespace twintick::platform
