#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "model/results.h"
#include "runner/measure/clock.h"
#include "runner/measure/instrument.h"

namespace twintick::measure {

/// All that measuring needs from a platform. Tests script one; the defaults suit a bare one.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual Clock& clock() = 0;
  /// What the process knows about itself, the clock aside.
  [[nodiscard]] virtual model::Environment environment() const { return {}; }
  /// An engine swaps in faster code as it runs.
  [[nodiscard]] virtual bool compiles_while_running() const { return false; }

  /// The process's CPU time, where there is such a clock.
  virtual std::optional<double> cpu_ns() { return std::nullopt; }
  /// The same, or an engine's with all its threads: no figure, but it shows when nothing ran.
  virtual std::optional<double> busy_ns() { return cpu_ns(); }
  /// The CPU time of the process's other threads. Only differences have a meaning.
  virtual double background_ns() { return 0; }
  virtual Instruments instruments() { return {}; }
  /// Null if allocations cannot be counted.
  virtual std::unique_ptr<Instrument> allocation_meter() { return nullptr; }
  /// Null if the timed loop cannot be profiled.
  virtual std::unique_ptr<Instrument> profiler() { return nullptr; }

  /// Keeps the calling thread on one processor. False if that is not possible.
  virtual bool pin(std::uint32_t /*cpu*/) { return false; }
  virtual void unpin() {}

  /// Empty if a call may wait on the event loop; otherwise why not.
  [[nodiscard]] virtual std::string why_no_waiting() const { return {}; }
  /// A call that waited has finished: step again.
  virtual void wake() {}

  /// As in `model::Round`.
  virtual std::optional<std::uint64_t> peak_memory_bytes() { return std::nullopt; }
  /// What to add when an allocation has failed.
  [[nodiscard]] virtual std::string memory_remedy() const { return {}; }
};

}  // namespace twintick::measure
