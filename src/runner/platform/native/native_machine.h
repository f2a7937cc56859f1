#pragma once

#include <memory>
#include <string>

#include "runner/measure/agent.h"
#include "runner/measure/machine.h"

namespace twintick::platform {

class NativeMachine final : public measure::Machine {
 public:
  /// Takes a value of `--clock`.
  explicit NativeMachine(const std::string& clock_choice);

  measure::Clock& clock() override { return *clock_; }
  [[nodiscard]] model::Environment environment() const override;
  std::optional<double> cpu_ns() override;
  double background_ns() override;
  std::vector<std::unique_ptr<measure::Instrument>> instruments() override;
  std::unique_ptr<measure::Instrument> allocation_meter() override;
  std::unique_ptr<measure::Instrument> profiler() override;
  std::optional<std::uint64_t> peak_memory_bytes() override;
  [[nodiscard]] std::string memory_remedy() const override;
  bool pin(std::uint32_t cpu) override;
  void unpin() override;

 private:
  std::unique_ptr<measure::Clock> clock_;
};

/// The native main-loop adapter: a plain loop.
protocol::Reply answer(measure::Agent& agent, const protocol::Request& request);

}  // namespace twintick::platform
