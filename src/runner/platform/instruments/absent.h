#pragma once

#include <map>
#include <string>
#include <utility>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// Stands in for an instrument that this target lacks, so that its counters show why.
class AbsentInstrument final : public measure::Instrument {
 public:
  AbsentInstrument(std::string id, std::map<std::string, measure::Reading> readings,
                   const std::string& reason)
      : id_(std::move(id)), readings_(std::move(readings)) {
    for (auto& [name, reading] : readings_) {
      reading.reason = reason;
    }
  }

  [[nodiscard]] std::string id() const override { return id_; }
  void start() override {}
  void stop() override {}
  std::map<std::string, measure::Reading> take_measurements() override { return readings_; }

 private:
  std::string id_;
  std::map<std::string, measure::Reading> readings_;
};

}  // namespace twintick::platform
