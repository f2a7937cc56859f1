#include <algorithm>
#include <utility>

#include "core/schedule/policy.h"
#include "core/schedule/row_names.h"
#include "core/schedule/schedule.h"
#include "core/schedule/shuffle.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::schedule {
namespace {

constexpr std::uint32_t rounds_for_interval = 6;
/// Unless rounds were asked for, a long run takes only as many as fit in this time.
constexpr double run_seconds = 130;
/// Such rounds are taken even when slow rows, which have stopped since, used up that time.
constexpr double cheap_round_seconds = 3;
constexpr std::size_t most_rows_explained_unasked = 10;

/// Unless rounds were asked for, a slow benchmark stops early: at the six rounds that an interval
/// needs, or, if it is very slow, at two. The seconds are per column.
bool affordable(std::uint32_t rounds_done, double seconds) {
  return (rounds_done < rounds_for_interval || seconds < 6) && (rounds_done < 2 || seconds < 15);
}

}  // namespace

void Schedule::push_next(const std::vector<Task>& tasks) {
  tasks_.insert(tasks_.begin(), tasks.begin(), tasks.end());
}

void Schedule::expand(const Task& task) {
  switch (task.step) {
    case Step::Select:
      return select();
    case Step::Round:
      return plan_round(task.count);
    case Step::Row:
      return plan_row(task.row);
    case Step::OneTurn:
      return plan_one_turn(task.row, task.column);
    case Step::Rehearse:
      return plan_rehearsal(task.row);
    case Step::Turn:
      return is_spanned(task.row) ? plan_spanned_turn(task.row, task.count)
                                  : plan_turn(task.row, task.count);
    case Step::Finishing:
      return plan_finish(task.row);
    case Step::Probing:
      return plan_probes(task.row);
    case Step::Span:
      return plan_spans(task.row);
    case Step::Confirm:
      return plan_confirmation();
    case Step::Counting:
      return plan_counting();
    case Step::Profiling:
      return plan_profiles();
    case Step::Announce:
      return new_rows_.push_back(task.row);
    default:
      return;
  }
}

void Schedule::select() {
  name_rows(listings_);
  ledger_ = Ledger(setup_, listings_);
  if (setup_.plan.list) {
    return;
  }
  if (setup_.plan.procedure.profile && !setup_.plan.filter &&
      ledger_.rows().size() > most_rows_explained_unasked) {
    throw model::InputError(text::format(
        "explain takes seconds for each of these {} benchmarks; choose with --filter, which "
        "twintick run --list helps with",
        ledger_.rows().size()));
  }
  std::uint32_t rounds = 0;
  for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
    rounds = std::max(rounds, rounds_of(row));
  }
  for (std::uint32_t index = 0; index < rounds; ++index) {
    tasks_.push_back({.step = Step::Round, .count = index});
  }
  if (results_.comparison) {
    results_.comparison->screening_rounds = rounds;
    std::vector<model::Benchmark> benchmarks(ledger_.rows().size());
    std::ranges::transform(ledger_.rows(), benchmarks.begin(), &protocol::Listed::benchmark);
    extend_policy(results_.comparison->policy, setup_.plan.policy, benchmarks);
    stages_.push_back(Step::Confirm);
  }
  if (setup_.plan.procedure.allocations) {
    stages_.push_back(Step::Counting);
  }
  if (setup_.plan.procedure.profile) {
    stages_.push_back(Step::Profiling);
  }
}

std::uint32_t Schedule::rounds_of(std::size_t row) const {
  if (setup_.plan.procedure.quick) {
    return setup_.plan.rounds.value_or(1);
  }
  const std::uint32_t by_default = setup_.lockstep ? usual_rounds_ : 1;
  const auto own = results_.comparison ? std::nullopt : ledger_.rows()[row].rounds;
  return setup_.plan.rounds.value_or(own.value_or(by_default));
}

bool Schedule::due(std::size_t row, std::size_t column) const {
  if (!ledger_.entry(row, column).live() ||
      (suspects_ && round_ >= (*suspects_)(row, column).end_round)) {
    return false;
  }
  // One side alone gives no verdict, but a round of it shows whether it works.
  const bool needs_partner = results_.comparison || setup_.columns[column].references_of;
  return !needs_partner || ledger_.entry(row, partners_[column]).live() || round_ == 0U;
}

// The first round, which calibrates, says little of the others. The gate's counts are fixed.
void Schedule::fit_rounds(std::uint32_t index) {
  const double round_seconds = seconds_ - std::exchange(seconds_before_round_, seconds_);
  if (!results_.comparison && index >= 2 && index < usual_rounds_) {
    const double fitting = round_seconds < cheap_round_seconds
                               ? most_usual_rounds
                               : index + std::max(run_seconds - seconds_, 0.0) / round_seconds;
    usual_rounds_ = static_cast<std::uint32_t>(
        std::clamp<double>(fitting, rounds_for_interval, most_usual_rounds));
  }
  if (!suspects_) {
    rows_planned_ = 0;
    for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
      rows_planned_ += rounds_of(row);
    }
  }
}

void Schedule::plan_round(std::uint32_t index) {
  round_ = index;
  fit_rounds(index);
  vary_heap();
  auto groups = ledger_.groups();
  const bool shuffled = setup_.lockstep || index > 0;
  if (shuffled) {
    shuffle(groups, random_);
  }
  std::vector<Task> tasks;
  for (auto& group : groups) {
    if (shuffled) {
      shuffle(group, random_);
    }
    for (const std::size_t row : group) {
      if (suspects_ || index < rounds_of(row)) {
        tasks.push_back({.step = Step::Row, .row = row});
      }
      if (index == 0) {
        tasks.push_back({.step = Step::Probing, .row = row});
        tasks.push_back({.step = Step::Announce, .row = row});
      }
    }
    for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
      tasks.push_back({.step = Step::Close, .column = column});
    }
  }
  push_next(tasks);
}

void Schedule::plan_row(std::size_t row) {
  const std::vector<std::size_t> columns = columns_in_turn(row);
  rows_done_ += suspects_ && columns.empty() ? 0 : 1;
  double seconds = 0;
  for (const std::size_t column : columns) {
    seconds += ledger_.entry(row, column).total_seconds / static_cast<double>(columns.size());
  }
  // The gate's counts of rounds are part of its statistics.
  const bool fixed = setup_.plan.rounds || ledger_.rows()[row].rounds || results_.comparison;
  if (!fixed && !affordable(round_.value_or(0), seconds)) {
    return;
  }
  std::vector<Task> tasks;
  for (const std::size_t column : columns) {
    ledger_.entry(row, column).round_seconds = 0;
    tasks.push_back({setup_.lockstep ? Step::Prepare : Step::Measure, column, row});
    if (setup_.lockstep) {
      tasks.push_back({Step::OneTurn, column, row});
    }
  }
  if (setup_.lockstep) {
    tasks.push_back({.step = is_spanned(row) ? Step::Turn : Step::Rehearse, .row = row});
  }
  push_next(tasks);
}

}  // namespace twintick::schedule
