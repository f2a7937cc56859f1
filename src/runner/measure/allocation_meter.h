#pragma once

#include "runner/measure/allocation_count.h"
#include "runner/measure/instrument.h"

namespace twintick::measure {

/// Reads the count. A platform leads the allocator through that before it makes a meter.
class AllocationMeter final : public Instrument {
 public:
  /// Tries `new` and `malloc`. Unless it sees both, it gives no counts, but `why_blind`.
  explicit AllocationMeter(const char* why_blind);

  [[nodiscard]] std::string id() const override { return "heap"; }
  void start() override { AllocationCount::running = true; }
  void stop() override { AllocationCount::running = false; }
  std::map<std::string, Reading> take_measurements() override;

 private:
  const char* why_blind_;
};

}  // namespace twintick::measure
