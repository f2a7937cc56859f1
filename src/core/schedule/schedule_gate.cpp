// What the rounds of a comparison have besides those of a run.

#include <algorithm>
#include <utility>

#include "core/analysis/gate.h"
#include "core/analysis/policy.h"
#include "core/schedule/schedule.h"

namespace twintick::schedule {
namespace {

/// What is planned for a close pair, its screening included. The plan goes by the quickest turns
/// and leaves out the driver's own time, which together have added up to two fifths.
constexpr double close_seconds = 21;
constexpr std::uint32_t most_close_rounds = 200;
/// Most of a round is its start and warm-up, and much of its noise is that of too few samples.
constexpr std::uint32_t close_samples_factor = 3;

/// Enough to fill the holes that a process's start has left.
constexpr std::uint32_t least_heap_padding = 64;
constexpr std::uint32_t heap_paddings = 256;

struct Suspect {
  std::size_t row = 0;
  std::pair<std::size_t, std::size_t> sides;
  bool close = false;
};

}  // namespace

// Unrelated code that allocates as it starts would shift one side's blocks in the same way in every
// round. Varied from round to round, that luck is noise and cannot become a verdict.
void Schedule::vary_heap() {
  if (results_.comparison) {
    heap_padding_ = least_heap_padding + static_cast<std::uint32_t>(random_() % heap_paddings);
  }
}

void Schedule::plan_confirmation() {
  const model::Comparison& comparison = *results_.comparison;
  analysis::Terms terms(comparison);
  std::vector<Suspect> found;
  for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
    const model::Comparison& own = terms.of(ledger_.rows()[row].benchmark.name);
    for (const auto& sides : pairs_) {
      const analysis::Screening screening =
          analysis::screen(ledger_.entry(row, sides.first).measurement,
                           ledger_.entry(row, sides.second).measurement, own);
      if (screening.suspect || screening.close) {
        found.push_back({row, sides, screening.close});
      }
    }
  }
  if (found.empty()) {
    return;
  }

  const std::uint32_t first = comparison.screening_rounds;
  const Confirmation usual{first + analysis::confirming_rounds(first, found.size())};
  model::Grid<Confirmation>& suspects =
      suspects_.emplace(ledger_.rows().size(), setup_.columns.size());
  std::vector<std::uint32_t> row_ends(ledger_.rows().size(), first);
  for (const Suspect& suspect : found) {
    const auto sharing = std::ranges::count_if(
        found, [&](const Suspect& other) { return other.close && other.sides == suspect.sides; });
    const Confirmation planned =
        suspect.close ? lengthened(usual, suspect.row, suspect.sides.first, sharing) : usual;
    suspects(suspect.row, suspect.sides.first) = planned;
    suspects(suspect.row, suspect.sides.second) = planned;
    row_ends[suspect.row] = std::max(row_ends[suspect.row], planned.end_round);
  }
  const std::uint32_t end = std::ranges::max(row_ends);
  for (std::uint32_t index = first; index < end; ++index) {
    tasks_.push_back({.step = Step::Round, .count = index});
  }
  rows_done_ = 0;
  rows_planned_ = 0;
  for (const std::uint32_t row_end : row_ends) {
    rows_planned_ += row_end - first;
  }
}

// It goes by what screening cost, never by what the fresh rounds show.
Schedule::Confirmation Schedule::lengthened(Confirmation usual, std::size_t row, std::size_t column,
                                            std::ptrdiff_t rows_sharing) const {
  const std::uint32_t first = results_.comparison.value().screening_rounds;
  double screening_seconds = 0;
  double turns_seconds = 0;
  for (const std::size_t side : {column, partners_[column]}) {
    const Entry& entry = ledger_.entry(row, side);
    screening_seconds +=
        entry.total_seconds + process_seconds_[side] / static_cast<double>(rows_sharing);
    turns_seconds += entry.choices.samples * turn_ns(row, side) / 1e9;
  }
  const auto end_with = [&](std::uint32_t factor) {
    const double round_seconds = screening_seconds / first + (factor - 1) * turns_seconds;
    const double rounds = (close_seconds - screening_seconds) / std::max(round_seconds, 1e-3);
    return first + static_cast<std::uint32_t>(std::clamp<double>(rounds, 0, most_close_rounds));
  };
  if (!setup_.plan.procedure.samples && end_with(close_samples_factor) >= usual.end_round) {
    return {end_with(close_samples_factor),
            close_samples_factor * ledger_.entry(row, column).choices.samples};
  }
  return {std::max(end_with(1), usual.end_round)};
}

}  // namespace twintick::schedule
