#pragma once

#include <map>
#include <string>

#include "runner/measure/instrument.h"
#include "runner/platform/instruments/event_group.h"
#include "runner/platform/instruments/resource_usage.h"

namespace twintick::platform {

/// Resource usage, with the CPU time of perf's task clock where that opens: the process's own
/// clock learns the time of a thread that is running on another core only at the next timer tick,
/// which is longer than a sample. Switches never come from perf, which in user mode reads 0.
class LinuxSoftwareInstrument final : public measure::Instrument {
 public:
  explicit LinuxSoftwareInstrument(PerfSystem& system);

  [[nodiscard]] std::string id() const override { return usage_.id(); }
  void start() override;
  void stop() override;
  std::map<std::string, measure::Reading> take_measurements() override;

 private:
  ResourceUsageInstrument usage_;
  EventGroup task_clock_;
};

}  // namespace twintick::platform
