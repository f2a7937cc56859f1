#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace twintick::measure {

struct Reading {
  std::optional<double> value;
  /// Unscaled, such as "cycles". Reports apply `--scale`.
  std::string unit;
  /// A ratio, such as instructions per cycle, is not divided by the iterations.
  bool is_ratio = false;
  /// Cause and remedy, when there is no value.
  std::string reason;
};

/// Counts something on all of the process's threads while a loop is timed. The runner starts
/// instruments in order before it reads the clock, and stops them in reverse order after it.
class Instrument {
 public:
  virtual ~Instrument() = default;

  [[nodiscard]] virtual std::string id() const = 0;

  /// A sample has one start and stop, and one more for each pause.
  virtual void start() = 0;
  virtual void stop() = 0;
  /// After the last stop of a batch, which may have been only for settling.
  virtual void end_batch(bool /*is_sample*/) {}

  /// The totals since the last call of this, by name.
  virtual std::map<std::string, Reading> take_measurements() = 0;
};

using Instruments = std::vector<std::unique_ptr<Instrument>>;

}  // namespace twintick::measure
