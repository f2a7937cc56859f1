#pragma once

#include <map>
#include <string>

#include "runner/measure/instrument.h"
#include "runner/platform/instruments/event_group.h"

namespace twintick::platform {

/// Cycles, instructions and misses, as one group so that their ratios describe the same moments.
class PmuInstrument final : public measure::Instrument {
 public:
  explicit PmuInstrument(PerfSystem& system);

  [[nodiscard]] std::string id() const override;
  void start() override { events_.start(); }
  void stop() override { events_.stop(); }
  std::map<std::string, measure::Reading> take_measurements() override;

 private:
  EventGroup events_;
};

}  // namespace twintick::platform
