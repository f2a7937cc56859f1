#include "core/phases/budget.h"

#include <algorithm>
#include <utility>

namespace twintick::phases {
namespace {

constexpr std::uint32_t most_usual_rounds = 10;
constexpr std::uint32_t rounds_for_interval = 6;
/// Unless rounds were asked for, a long run takes only as many as fit in this time.
constexpr double run_seconds = 130;
/// Such rounds are taken even when slow rows, which have stopped since, used up that time.
constexpr double cheap_round_seconds = 3;

/// Even without its probes, the first round takes as long as two of the others.
constexpr double first_round_excess = 1;
/// One row may take several times as long as the rest.
constexpr std::size_t rows_for_forecast = 4;
constexpr double forecast_gap_seconds = 0.5;

/// How many rounds fit, if the first `done` take `seconds`.
std::uint32_t fitting_rounds(std::uint32_t done, double seconds, double round_seconds) {
  const double fitting = round_seconds < cheap_round_seconds
                             ? most_usual_rounds
                             : done + std::max(run_seconds - seconds, 0.0) / round_seconds;
  return static_cast<std::uint32_t>(
      std::clamp<double>(fitting, rounds_for_interval, most_usual_rounds));
}

/// What a row has cost so far.
struct Cost {
  std::size_t row = 0;
  std::uint32_t rounds = 0;
  std::size_t live_columns = 0;
  double seconds = 0;

  [[nodiscard]] double of_a_round() const { return seconds / (rounds + first_round_excess); }
};

Cost cost_of(Run& run, std::size_t row) {
  Cost cost{row};
  for (std::size_t column = 0; column < run.columns(); ++column) {
    if (const session::Entry& entry = run.entry(row, column); entry.live()) {
      cost.rounds =
          std::max(cost.rounds, static_cast<std::uint32_t>(entry.measurement.rounds.size()));
      cost.seconds += entry.total_seconds;
      ++cost.live_columns;
    }
  }
  return cost;
}

}  // namespace

Budget::Budget(Run& run)
    : run_(run),
      usual_(run.setup.lockstep ? most_usual_rounds : 1),
      seconds_at_start_(run.processes.spent.seconds) {
  run.progress.restart(0);
}

std::uint32_t Budget::rounds_of(std::size_t row, std::uint32_t usual) const {
  if (run_.plan().procedure.quick) {
    return run_.plan().rounds.value_or(1);
  }
  const auto own = run_.results.comparison ? std::nullopt : run_.ledger.rows()[row].rounds;
  return run_.plan().rounds.value_or(own.value_or(usual));
}

std::uint32_t Budget::most_rounds() const {
  std::uint32_t rounds = 0;
  for (std::size_t row = 0; row < run_.rows(); ++row) {
    rounds = std::max(rounds, rounds_of(row));
  }
  return rounds;
}

Part Budget::part_of(std::size_t row, std::uint32_t index) const {
  const std::uint32_t rounds = rounds_of(row);
  const std::uint32_t sure = has_fixed_rounds(row) ? rounds : std::min(rounds, rounds_for_interval);
  return {.only_round = rounds == 1, .min_seconds = index < sure ? min_seconds_of(row) / sure : 0};
}

bool Budget::affords(Round& round, std::size_t row) const {
  const std::vector<std::size_t> columns = round.columns_in_turn(row);
  double seconds = 0;
  for (const std::size_t column : columns) {
    seconds += run_.entry(row, column).total_seconds / static_cast<double>(columns.size());
  }
  return affords(row, round.index(), seconds);
}

bool Budget::affords(std::size_t row, std::uint32_t done, double seconds) const {
  const double very_slow = 15 + most_of_min_time * min_seconds_of(row);
  return has_fixed_rounds(row) ||
         ((done < rounds_for_interval || seconds < 6) && (done < 2 || seconds < very_slow));
}

void Budget::fit(std::uint32_t index) {
  const double seconds = run_.processes.spent.seconds;
  const double round_seconds = seconds - std::exchange(seconds_before_round_, seconds);
  if (!run_.results.comparison && index >= 2 && index < usual_) {
    usual_ = fitting_rounds(index, seconds, round_seconds);
  }
}

// The rows that have had a round stand for those that have not.
void Budget::forecast() {
  session::Progress& progress = run_.progress;
  if (progress.seconds < next_forecast_seconds_) {
    return;
  }
  std::vector<Cost> costs;
  double to_begin = 0;
  double in_rows = 0;
  double round_seconds = 0;
  for (std::size_t row = 0; row < run_.rows(); ++row) {
    if (const Cost cost = cost_of(run_, row); cost.rounds > 0) {
      costs.push_back(cost);
      in_rows += cost.seconds;
      round_seconds += cost.of_a_round();
    } else if (cost.live_columns > 0) {
      ++to_begin;
    }
  }
  if (in_rows <= 0 ||
      (to_begin > 0 && costs.size() < std::min(rows_for_forecast, run_.rows() / 2))) {
    return;
  }
  const double all_over_begun = 1 + to_begin / static_cast<double>(costs.size());
  // Starting processes is in no row's time.
  const double scale =
      all_over_begun * (run_.processes.spent.seconds - seconds_at_start_) / in_rows;
  round_seconds *= scale;
  const double until_second_round = seconds_at_start_ + (1 + first_round_excess) * round_seconds;
  const std::uint32_t usual =
      run_.results.comparison || progress.round >= 2U
          ? usual_
          : std::min(usual_, fitting_rounds(1, until_second_round, round_seconds));
  double left = 0;
  for (Cost cost : costs) {
    const double each = cost.of_a_round();
    for (; cost.rounds < rounds_of(cost.row, usual) &&
           affords(cost.row, cost.rounds, cost.seconds / static_cast<double>(cost.live_columns));
         ++cost.rounds) {
      cost.seconds += each;
      left += each;
    }
  }
  progress.seconds_planned = progress.seconds * all_over_begun + left * scale;
  next_forecast_seconds_ = progress.seconds + forecast_gap_seconds;
}

bool Budget::has_fixed_rounds(std::size_t row) const {
  return run_.plan().rounds || run_.ledger.rows()[row].rounds || run_.results.comparison;
}

double Budget::min_seconds_of(std::size_t row) const {
  const model::Procedure& procedure = run_.plan().procedure;
  if (procedure.quick || procedure.samples) {
    return 0;
  }
  return run_.ledger.rows()[row].min_seconds.value_or(procedure.min_seconds.value_or(0));
}

}  // namespace twintick::phases
