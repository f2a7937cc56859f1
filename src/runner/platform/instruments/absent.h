#pragma once

#include <map>
#include <string>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// Stands in for an instrument that this target lacks, so that its counters show why.
class AbsentInstrument final : public measure::Instrument {
 public:
  using Readings = std::map<std::string, measure::Reading>;

  AbsentInstrument(const char* id, Readings (*blank)(), const char* reason)
      : id_(id), blank_(blank), reason_(reason) {}

  [[nodiscard]] std::string id() const override { return id_; }
  void start() override {}
  void stop() override {}

  Readings take_measurements() override {
    Readings readings = blank_();
    for (auto& [name, reading] : readings) {
      reading.reason = reason_;
    }
    return readings;
  }

 private:
  const char* id_;
  Readings (*blank_)();
  const char* reason_;
};

}  // namespace twintick::platform
