#include <algorithm>
#include <utility>

#include "core/analysis/gate.h"
#include "core/analysis/policy.h"
#include "core/phases/round.h"

namespace twintick::phases {
namespace {

/// What is planned for a close pair, its screening included. The plan goes by the quickest turns
/// and leaves out the driver's own time, which together have added up to two fifths.
constexpr double close_seconds = 21;
constexpr std::uint32_t most_close_rounds = 200;
/// Most of a round is its start and warm-up, and much of its noise is that of too few samples.
constexpr std::uint32_t close_samples_factor = 3;

struct Suspect {
  std::size_t row = 0;
  std::pair<std::size_t, std::size_t> sides;
  bool close = false;
};

struct Confirmation {
  /// The index after that of its last round.
  std::uint32_t end_round = 0;
  Part part;
};

std::vector<Suspect> find_suspects(Run& run) {
  analysis::Terms terms(run.results.comparison.value());
  std::vector<Suspect> found;
  for (std::size_t row = 0; row < run.rows(); ++row) {
    const model::Comparison& own = terms.of(run.ledger.rows()[row].benchmark.name);
    for (const auto& sides : run.pairs) {
      const analysis::Screening screening = analysis::screen(
          run.entry(row, sides.first).measurement, run.entry(row, sides.second).measurement, own);
      if (screening.suspect || screening.close) {
        found.push_back({row, sides, screening.close});
      }
    }
  }
  return found;
}

/// As much as a close pair can afford, where `rows_sharing` such rows share its processes. It goes
/// by what screening cost, never by what the fresh rounds show.
Confirmation lengthened(Run& run, const Suspect& suspect, std::uint32_t usual_end,
                        std::ptrdiff_t rows_sharing) {
  const std::uint32_t first = run.results.comparison.value().screening_rounds;
  double screening_seconds = 0;
  double turns_seconds = 0;
  for (const std::size_t side : {suspect.sides.first, suspect.sides.second}) {
    const session::Entry& entry = run.entry(suspect.row, side);
    screening_seconds += entry.total_seconds +
                         run.processes.spent.on_processes[side] / static_cast<double>(rows_sharing);
    turns_seconds += entry.choices.samples * turn_ns(run, suspect.row, side) / 1e9;
  }
  const auto end_with = [&](std::uint32_t factor) {
    const double round_seconds = screening_seconds / first + (factor - 1) * turns_seconds;
    const double rounds = (close_seconds - screening_seconds) / std::max(round_seconds, 1e-3);
    return first + static_cast<std::uint32_t>(std::clamp<double>(rounds, 0, most_close_rounds));
  };
  const session::Entry& entry = run.entry(suspect.row, suspect.sides.first);
  if (!run.plan().procedure.samples && !entry.spanning &&
      end_with(close_samples_factor) >= usual_end) {
    return {end_with(close_samples_factor), {close_samples_factor * entry.choices.samples}};
  }
  return {std::max(end_with(1), usual_end)};
}

}  // namespace

Steps<> confirm(Run& run) {
  const std::vector<Suspect> suspects = find_suspects(run);
  const std::uint32_t first = run.results.comparison.value().screening_rounds;
  const std::uint32_t usual_end = first + analysis::confirming_rounds(first, suspects.size());
  model::Grid<Confirmation> planned(run.rows(), run.columns());
  std::vector<std::uint32_t> row_ends(run.rows(), first);
  for (const Suspect& suspect : suspects) {
    const auto sharing = std::ranges::count_if(suspects, [&](const Suspect& other) {
      return other.close && other.sides == suspect.sides;
    });
    const Confirmation own =
        suspect.close ? lengthened(run, suspect, usual_end, sharing) : Confirmation{usual_end};
    planned(suspect.row, suspect.sides.first) = planned(suspect.row, suspect.sides.second) = own;
    row_ends[suspect.row] = std::max(row_ends[suspect.row], own.end_round);
  }
  std::uint64_t row_rounds = 0;
  for (const std::uint32_t end : row_ends) {
    row_rounds += end - first;
  }
  run.progress.restart(row_rounds);
  const std::uint32_t end = std::ranges::max(row_ends);
  for (std::uint32_t index = first; index < end; ++index) {
    Round round(run, index, [&](std::size_t row, std::size_t column) {
      const Confirmation& own = planned(row, column);
      return index < own.end_round ? std::optional(own.part) : std::nullopt;
    });
    const std::function each = [&](std::size_t row) { return round.measure(row); };
    co_await round.for_each_row(each);
  }
}

}  // namespace twintick::phases
