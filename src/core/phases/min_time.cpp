// A row with a least time gets more samples and not longer ones, so that its figure means the same.

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/phases/round.h"
#include "model/limits.h"

namespace twintick::phases {

// The entry's clock is put back, so the time-out begins only where this allowance ends.
bool Round::allow_for_min_time(std::size_t row, std::size_t column) {
  const double min_seconds = part_of(row, column).value_or(Part{}).min_seconds;
  if (min_seconds > 0) {
    run_.entry(row, column).round_seconds = -most_of_min_time * min_seconds;
  }
  return samples_owed(row, column) > 0;
}

std::uint32_t Round::samples_owed(std::size_t row, std::size_t column) const {
  const session::Entry& entry = run_.entry(row, column);
  const std::optional<Part> part = part_of(row, column);
  if (!part || !entry.has_samples() || entry.choices.count_is_fixed || entry.round_seconds >= 0) {
    return 0;
  }
  const std::vector<model::Sample>& samples = entry.measurement.rounds.back().samples;
  double timed_ns = 0;
  for (const model::Sample& sample : samples) {
    timed_ns += sample.elapsed_ns;
  }
  const auto taken = static_cast<double>(samples.size());
  const double room = model::max_samples - taken;
  const double wanted =
      std::min((part->min_seconds * 1e9 / std::max(timed_ns, 1.0) - 1) * taken,
               -entry.round_seconds * 1e9 / std::max(entry.choices.batch_ns, 1.0));
  if (entry.spanning) {
    return wanted > 0 && entry.choices.samples <= room ? entry.choices.samples : 0;
  }
  return static_cast<std::uint32_t>(std::max(std::min(std::ceil(wanted), room), 0.0));
}

Steps<> Round::reach_min_time(std::size_t row, std::size_t column) {
  allow_for_min_time(row, column);
  while (const std::uint32_t owed = samples_owed(row, column)) {
    // What else the round holds is from the calls that found the code cold.
    model::Round first = run_.entry(row, column).measurement.rounds.back();
    protocol::Request request = opening(row, column);
    request.procedure.samples = owed;
    co_await send(row, column, request);
    model::Round& round = run_.entry(row, column).measurement.rounds.back();
    first.samples = std::move(round.samples);
    round = std::move(first);
  }
}

}  // namespace twintick::phases
