#include <algorithm>
#include <array>
#include <numeric>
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

/// A close pair is looked at after the usual rounds, after a third of the rest, and at the end.
constexpr std::uint32_t looks = 3;

struct Suspect {
  std::size_t row = 0;
  std::pair<std::size_t, std::size_t> sides;
  analysis::Screening screening;
  /// For each look, the index after that of the last round before it.
  std::array<std::uint32_t, looks> ends = {};
  /// Of its rounds after the first look.
  Part longer = {};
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
        found.push_back({row, sides, screening});
      }
    }
  }
  return found;
}

/// Plans as much as a close pair can afford, where `rows_sharing` such rows share its processes. It
/// goes by what screening cost, never by what the fresh rounds show.
void lengthen(Run& run, Suspect& suspect, std::ptrdiff_t rows_sharing) {
  const std::uint32_t first = run.results.comparison.value().screening_rounds;
  double screening_seconds = 0;
  double turns_seconds = 0;
  for (const std::size_t side : {suspect.sides.first, suspect.sides.second}) {
    const session::Entry& entry = run.entry(suspect.row, side);
    screening_seconds += entry.total_seconds +
                         run.processes.spent.on_processes[side] / static_cast<double>(rows_sharing);
    turns_seconds += entry.choices.samples * turn_ns(run, suspect.row, side) / 1e9;
  }
  const session::Entry& entry = run.entry(suspect.row, suspect.sides.first);
  const double usual_seconds = screening_seconds / first;
  double round_seconds = usual_seconds;
  if (!run.plan().procedure.samples && !entry.spanning) {
    suspect.longer.samples = close_samples_factor * entry.choices.samples;
    round_seconds += (close_samples_factor - 1) * turns_seconds;
  }
  const std::uint32_t usual_end = suspect.ends.front();
  const double fitting =
      (close_seconds - usual_end * usual_seconds) / std::max(round_seconds, 1e-3);
  const auto more = static_cast<std::uint32_t>(std::clamp<double>(fitting, 0, most_close_rounds));
  suspect.ends = {usual_end, usual_end + more / 3, usual_end + more};
}

/// Whether the pair's rounds so far give a verdict that no other of the `tests` can undo.
bool is_settled(Run& run, const Suspect& suspect, const model::Comparison& terms,
                std::size_t tests) {
  const analysis::Evidence fresh =
      analysis::paired_evidence(run.entry(suspect.row, suspect.sides.second).measurement,
                                run.entry(suspect.row, suspect.sides.first).measurement,
                                {.first = terms.screening_rounds}, suspect.screening.average);
  const std::optional<analysis::Ratio> ratio = fresh.ratio();
  return analysis::p_regressed(fresh, suspect.screening, terms) * static_cast<double>(tests) <=
             analysis::gate_level ||
         (ratio && ratio->interval && ratio->interval->high <= 1 + terms.margin);
}

/// The rounds of all the pairs from `first` on, up to their next look.
Steps<> confirm_until(Run& run, const std::vector<Suspect>& suspects, std::size_t look,
                      std::uint32_t first) {
  model::Grid<const Suspect*> planned(run.rows(), run.columns());
  std::vector<std::uint32_t> row_rounds(run.rows());
  const auto rounds_of = [&](const Suspect& each) {
    return each.ends.at(look) - (look == 0 ? first : each.ends.at(look - 1));
  };
  for (const Suspect& each : suspects) {
    planned(each.row, each.sides.first) = planned(each.row, each.sides.second) = &each;
    row_rounds[each.row] = std::max(row_rounds[each.row], rounds_of(each));
  }
  run.progress.restart(std::accumulate(row_rounds.begin(), row_rounds.end(), std::uint64_t{0}));
  for (std::uint32_t done = 0, most = std::ranges::max(row_rounds); done < most; ++done) {
    Round round(run, first + done, [&](std::size_t row, std::size_t column) -> std::optional<Part> {
      const Suspect* const own = planned(row, column);
      if (own == nullptr || done >= rounds_of(*own)) {
        return std::nullopt;
      }
      return look == 0 ? Part{} : own->longer;
    });
    const std::function each = [&](std::size_t row) { return round.measure(row); };
    co_await round.for_each_row(each);
  }
}

}  // namespace

Steps<> confirm(Run& run) {
  model::Comparison& comparison = run.results.comparison.value();
  comparison.looks = looks;
  std::vector<Suspect> suspects = find_suspects(run);
  // Each of the other shards may have as many.
  const std::size_t tests = suspects.size() * (run.plan().shards ? run.plan().shards->count : 1);
  const std::uint32_t first = comparison.screening_rounds;
  for (Suspect& suspect : suspects) {
    suspect.ends.fill(first + analysis::confirming_rounds(first, tests));
    if (suspect.screening.close) {
      lengthen(run, suspect, std::ranges::count_if(suspects, [&](const Suspect& other) {
                 return other.screening.close && other.sides == suspect.sides;
               }));
    }
  }
  analysis::Terms terms(comparison);
  for (std::size_t look = 0; look < looks && !suspects.empty(); ++look) {
    co_await confirm_until(run, suspects, look, look == 0 ? first : run.progress.round.value() + 1);
    std::erase_if(suspects, [&](const Suspect& each) {
      return is_settled(run, each, terms.of(run.ledger.rows()[each.row].benchmark.name), tests);
    });
  }
}

}  // namespace twintick::phases
