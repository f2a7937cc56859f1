#pragma once

#include "runner/measure/machine.h"
#include "runner/platform/build_identity.h"
#include "runner/platform/instruments.h"
#include "runner/platform/wasm/host.h"

namespace twintick::platform {

/// Otherwise the suite may be registering its benchmarks.
inline constinit bool measuring = false;

class WasmMachine final : public measure::Machine {
 public:
  /// `blocking`: the suite's own `main` is on the stack, so the event loop does not turn.
  explicit WasmMachine(bool blocking) : blocking_(blocking) {}

  measure::Clock& clock() override { return clock_; }
  [[nodiscard]] model::Environment environment() const override { return build_identity(); }
  [[nodiscard]] bool compiles_while_running() const override { return true; }
  std::optional<double> busy_ns() override;
  double background_ns() override { return host::background_ns(); }
  measure::Instruments instruments() override { return make_instruments(); }
  [[nodiscard]] std::string why_no_waiting() const override;
  void wake() override { host::continue_soon(); }
  std::unique_ptr<measure::Instrument> allocation_meter() override;
  std::unique_ptr<measure::Instrument> profiler() override;
  std::optional<std::uint64_t> peak_memory_bytes() override;

 private:
  class HostClock final : public measure::Clock {
   public:
    HostClock();
    measure::Ticks now() override;
    [[nodiscard]] double ns_per_tick() const override { return 1; }
    [[nodiscard]] std::string name() const override { return "emscripten_get_now"; }

   private:
    double origin_ms_;
  };

  HostClock clock_;
  bool blocking_;
};

}  // namespace twintick::platform
