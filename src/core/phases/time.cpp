#include <algorithm>
#include <utility>

#include "core/phases/rare_work.h"
#include "core/phases/round.h"
#include "core/session/policy.h"

namespace twintick::phases {
namespace {

constexpr std::uint32_t most_usual_rounds = 10;
constexpr std::uint32_t rounds_for_interval = 6;
/// Unless rounds were asked for, a long run takes only as many as fit in this time.
constexpr double run_seconds = 130;
/// Such rounds are taken even when slow rows, which have stopped since, used up that time.
constexpr double cheap_round_seconds = 3;

/// How many rounds each row gets. The gate's counts are fixed, being part of its statistics.
class Budget {
 public:
  explicit Budget(Run& run) : run_(run), usual_(run.setup.lockstep ? most_usual_rounds : 1) {}

  [[nodiscard]] std::uint32_t rounds_of(std::size_t row) const {
    if (run_.plan().procedure.quick) {
      return run_.plan().rounds.value_or(1);
    }
    const auto own = run_.results.comparison ? std::nullopt : run_.ledger.rows()[row].rounds;
    return run_.plan().rounds.value_or(own.value_or(usual_));
  }

  /// The row's least time is shared among the rounds that it is sure to get.
  [[nodiscard]] Part part_of(std::size_t row, std::uint32_t index) const {
    const std::uint32_t rounds = rounds_of(row);
    const std::uint32_t sure =
        has_fixed_rounds(row) ? rounds : std::min(rounds, rounds_for_interval);
    return {.only_round = rounds == 1,
            .min_seconds = index < sure ? min_seconds_of(row) / sure : 0};
  }

  [[nodiscard]] std::uint32_t most_rounds() const {
    std::uint32_t rounds = 0;
    for (std::size_t row = 0; row < run_.rows(); ++row) {
      rounds = std::max(rounds, rounds_of(row));
    }
    return rounds;
  }

  /// Before each round. The first, which calibrates, says little of the others.
  void fit(std::uint32_t index) {
    const double seconds = run_.processes.spent.seconds;
    const double round_seconds = seconds - std::exchange(seconds_before_round_, seconds);
    if (!run_.results.comparison && index >= 2 && index < usual_) {
      const double fitting = round_seconds < cheap_round_seconds
                                 ? most_usual_rounds
                                 : index + std::max(run_seconds - seconds, 0.0) / round_seconds;
      usual_ = static_cast<std::uint32_t>(
          std::clamp<double>(fitting, rounds_for_interval, most_usual_rounds));
    }
    run_.progress.rows_planned = 0;
    for (std::size_t row = 0; row < run_.rows(); ++row) {
      run_.progress.rows_planned += rounds_of(row);
    }
  }

  /// A slow benchmark stops early: at the six rounds that an interval needs, or, if it is very
  /// slow, at two. The seconds are per column.
  [[nodiscard]] bool affords(Round& round, std::size_t row) const {
    if (has_fixed_rounds(row)) {
      return true;
    }
    const std::vector<std::size_t> columns = round.columns_in_turn(row);
    double seconds = 0;
    for (const std::size_t column : columns) {
      seconds += run_.entry(row, column).total_seconds / static_cast<double>(columns.size());
    }
    const std::uint32_t done = round.index();
    const double very_slow = 15 + most_of_min_time * min_seconds_of(row);
    return (done < rounds_for_interval || seconds < 6) && (done < 2 || seconds < very_slow);
  }

 private:
  [[nodiscard]] bool has_fixed_rounds(std::size_t row) const {
    return run_.plan().rounds || run_.ledger.rows()[row].rounds || run_.results.comparison;
  }

  [[nodiscard]] double min_seconds_of(std::size_t row) const {
    const model::Procedure& procedure = run_.plan().procedure;
    if (procedure.quick || procedure.samples) {
      return 0;
    }
    return run_.ledger.rows()[row].min_seconds.value_or(procedure.min_seconds.value_or(0));
  }

  Run& run_;
  std::uint32_t usual_;
  double seconds_before_round_ = 0;
};

Steps<> time_row(Round& round, const Budget& budget, std::size_t row) {
  if (budget.affords(round, row)) {
    co_await round.measure(row);
  }
  if (round.index() > 0) {
    co_return;
  }
  const bool found = co_await find_rare_work(round.run(), row);
  if (found) {
    co_await round.measure(row);
  }
  round.run().new_rows.push_back(row);
}

}  // namespace

Steps<> time(Run& run) {
  if (run.plan().procedure.quick) {
    run.note(
        "This is a first look (--quick): run without it for intervals, steadier figures, and work "
        "that comes less often than every 0.1 s.");
  }
  Budget budget(run);
  if (auto& comparison = run.results.comparison) {
    comparison->screening_rounds = budget.most_rounds();
    std::vector<model::Benchmark> benchmarks(run.rows());
    std::ranges::transform(run.ledger.rows(), benchmarks.begin(), &protocol::Listed::benchmark);
    session::extend_policy(comparison->policy, run.plan().policy, benchmarks);
  }
  for (std::uint32_t index = 0; index < budget.most_rounds(); ++index) {
    budget.fit(index);
    Round round(run, index, [&](std::size_t row, std::size_t /*column*/) {
      return index < budget.rounds_of(row) ? std::optional(budget.part_of(row, index))
                                           : std::nullopt;
    });
    const std::function each = [&](std::size_t row) { return time_row(round, budget, row); };
    co_await round.for_each_row(each);
  }
}

}  // namespace twintick::phases
