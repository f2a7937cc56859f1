#pragma once

#include <chrono>
#include <optional>

namespace twintick::platform {

/// How much of the machine other programs have used since this was made.
class LoadMeter {
 public:
  LoadMeter();

  /// From 0 to 1. Empty where the system does not say, or before its counts can tell.
  [[nodiscard]] std::optional<double> other_load() const;

 private:
  std::chrono::steady_clock::time_point start_;
  std::optional<double> others_at_start_;
};

}  // namespace twintick::platform
