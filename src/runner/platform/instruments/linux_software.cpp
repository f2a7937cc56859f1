#include "runner/platform/instruments/linux_software.h"

#include "runner/platform/instruments/catalogue.h"

namespace twintick::platform {

LinuxSoftwareInstrument::LinuxSoftwareInstrument(PerfSystem& system)
    : task_clock_(system, {{.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_TASK_CLOCK}}) {}

void LinuxSoftwareInstrument::start() {
  usage_.start();
  task_clock_.start();
}

void LinuxSoftwareInstrument::stop() {
  task_clock_.stop();
  usage_.stop();
}

std::map<std::string, measure::Reading> LinuxSoftwareInstrument::take_measurements() {
  auto readings = usage_.take_measurements();
  if (const auto task_ns = task_clock_.take_totals().front().value) {
    readings[catalogue::cpu_time].value = task_ns;
    readings[catalogue::cpu_time].reason.clear();
  }
  return readings;
}

}  // namespace twintick::platform
