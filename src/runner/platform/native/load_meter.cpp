#include "runner/platform/native/load_meter.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "runner/platform/native/system.h"

namespace twintick::platform {
namespace {

/// The system counts in hundredths of a second.
constexpr double min_seconds = 0.08;

double cpu_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

std::optional<double> seconds_of_others() {
  const auto busy = busy_seconds();
  return busy ? std::optional(*busy - cpu_seconds(RUSAGE_SELF) - cpu_seconds(RUSAGE_CHILDREN))
              : busy;
}

}  // namespace

LoadMeter::LoadMeter()
    : start_(std::chrono::steady_clock::now()), others_at_start_(seconds_of_others()) {}

std::optional<double> LoadMeter::other_load() const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  const auto others = seconds_of_others();
  if (!others || !others_at_start_ || elapsed.count() < min_seconds) {
    return std::nullopt;
  }
  const double capacity = elapsed.count() * static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN));
  return std::clamp((*others - *others_at_start_) / capacity, 0.0, 1.0);
}

}  // namespace twintick::platform
