// Collected by the runner, after each round.

#include <algorithm>

#include "core/figures/figure.h"

namespace twintick::figures {
namespace {

/// Rows share a process, so a row's own peak is the least of its rounds'.
std::vector<Reading> read_peak(const Figure& /*figure*/, const Source& source) {
  Reading least;
  for (const model::Round& round : source.measurement->rounds) {
    if (round.peak_memory_bytes) {
      least.values.push_back(static_cast<double>(*round.peak_memory_bytes));
      least.values = {std::ranges::min(least.values)};
    }
  }
  return {least};
}

}  // namespace

std::vector<Figure> memory() {
  return {{"peak_memory_bytes", "peak memory", "memory", "B", Scope::Process, read_peak}};
}

}  // namespace twintick::figures
