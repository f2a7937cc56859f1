#pragma once

#include <memory>
#include <string>

#include "runner/measure/agent.h"
#include "runner/measure/machine.h"
#include "runner/platform/instruments.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/system.h"

namespace twintick::platform {

class NativeMachine final : public measure::Machine {
 public:
  /// Takes a value of `--clock`.
  explicit NativeMachine(const std::string& clock_choice);

  measure::Clock& clock() override { return *clock_; }
  [[nodiscard]] model::Environment environment() const override;
  std::optional<double> cpu_ns() override;
  double background_ns() override;
  measure::Instruments instruments() override { return make_instruments(); }
  std::unique_ptr<measure::Instrument> allocation_meter() override {
    return make_allocation_meter();
  }
  std::unique_ptr<measure::Instrument> profiler() override { return make_profiler(); }
  std::optional<std::uint64_t> peak_memory_bytes() override { return peak_resident_bytes(); }
  [[nodiscard]] std::string memory_remedy() const override { return memory_cap_remedy(); }
  bool pin(std::uint32_t cpu) override { return pin_thread(cpu); }
  void unpin() override { unpin_thread(); }

 private:
  std::unique_ptr<measure::Clock> clock_;
};

/// The native main-loop adapter: a plain loop.
protocol::Reply answer(measure::Agent& agent, const protocol::Request& request);

}  // namespace twintick::platform
