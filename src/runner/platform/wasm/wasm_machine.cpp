#include "runner/platform/wasm/wasm_machine.h"

#include <emscripten.h>
#include <emscripten/heap.h>

#include "runner/measure/allocation_meter.h"

namespace twintick::platform {
namespace {

/// The engine takes the samples. This tells the host which of them count.
class SpanMarker final : public measure::Instrument {
 public:
  [[nodiscard]] std::string id() const override { return {}; }
  void start() override { host::mark(host::Mark::Edge); }
  void stop() override { host::mark(host::Mark::Edge); }
  void end_batch(bool is_sample) override {
    host::mark(is_sample ? host::Mark::Keep : host::Mark::Drop);
  }
  std::map<std::string, measure::Reading> take_measurements() override { return {}; }
};

}  // namespace

WasmMachine::HostClock::HostClock() : origin_ms_(emscripten_get_now()) {}

// A threads build counts from 1970, where a double has no nanoseconds left; hence the origin.
measure::Ticks WasmMachine::HostClock::now() {
  return static_cast<measure::Ticks>(__builtin_rint((emscripten_get_now() - origin_ms_) * 1e6));
}

// A host without a CPU clock knows of no work in the background.
std::optional<double> WasmMachine::busy_ns() {
  const double others_ns = host::background_ns();
  return others_ns == 0 ? std::nullopt : std::optional(others_ns + clock_.to_ns(clock_.now()));
}

std::string WasmMachine::why_no_waiting() const {
  return blocking_ ? "a suite with its own main cannot wait on the event loop under wasm" : "";
}

std::unique_ptr<measure::Instrument> WasmMachine::allocation_meter() {
  return std::make_unique<measure::AllocationMeter>(
      "it replaces malloc, or has a `new` that does not call it");
}

std::unique_ptr<measure::Instrument> WasmMachine::profiler() {
  return std::make_unique<SpanMarker>();
}

// The heap lies last, and its top never falls.
std::optional<std::uint64_t> WasmMachine::peak_memory_bytes() {
  return *emscripten_get_sbrk_ptr();
}

}  // namespace twintick::platform
