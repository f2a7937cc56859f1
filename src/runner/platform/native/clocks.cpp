#include "runner/platform/native/clocks.h"

#include <ctime>

#include "model/input_error.h"

namespace twintick::platform {
namespace {

class MonotonicClock final : public measure::Clock {
 public:
  // The raw clock is not slewed by time synchronisation.
  measure::Ticks now() override {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC_RAW, &time);
    return measure::Ticks{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
  }
  [[nodiscard]] double ns_per_tick() const override { return 1; }
  [[nodiscard]] std::string name() const override { return "clock_gettime"; }
};

}  // namespace

std::unique_ptr<measure::Clock> make_clock(const std::string& choice) {
  auto monotonic = std::make_unique<MonotonicClock>();
  if (choice == "clock_gettime") {
    return monotonic;
  }
  auto processor = make_processor_clock(*monotonic);
  const std::string found = processor ? processor->name() : "";
  if (choice == "rdtsc" && choice != found) {
    throw model::InputError(
        "--clock rdtsc: this processor has no invariant time-stamp counter; use clock_gettime");
  }
  if (choice == "cntvct_el0" && choice != found) {
    throw model::InputError(
        "--clock cntvct_el0: only 64-bit Arm processors have this register; use clock_gettime");
  }
  if (processor) {
    return processor;
  }
  return monotonic;
}

}  // namespace twintick::platform
