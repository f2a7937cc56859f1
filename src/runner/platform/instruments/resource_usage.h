#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// The software counters from the accounts that any Unix keeps of a process, for any user. They
/// cover threads that have ended, and faults and switches in kernel mode.
class ResourceUsageInstrument final : public measure::Instrument {
 public:
  [[nodiscard]] std::string id() const override;
  void start() override;
  void stop() override;
  std::map<std::string, measure::Reading> take_measurements() override;

 private:
  struct Usage {
    std::int64_t cpu_ns = 0;
    std::int64_t page_faults = 0;
    std::int64_t context_switches = 0;
  };

  Usage read();

  Usage at_start_;
  Usage total_;
  bool failed_ = false;
};

}  // namespace twintick::platform
