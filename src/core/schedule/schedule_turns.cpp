// How the columns take turns with one row in one round.

#include <algorithm>
#include <array>

#include "core/schedule/schedule.h"
#include "core/schedule/shuffle.h"
#include "model/limits.h"

namespace twintick::schedule {
namespace {

/// With browsers, most of a turn is messages. Further samples then add less than further rounds.
constexpr std::uint32_t min_turns = 6;
/// Fewer in all would give the warning `few_samples`.
constexpr std::uint32_t min_turns_of_only_round = 10;
constexpr double turns_ns = 80e6;
/// While a column is in doubt, the samples of its one turn are most often only warm-up.
constexpr std::uint32_t max_samples_in_doubt = 12;
/// A cancelled run loses the samples of the turn that was under way.
constexpr double max_turn_ns = 250e6;
/// The sides of a comparison share a batch size, unless one would have to wait this much longer.
constexpr std::uint64_t max_shared_batch_factor = 4;

}  // namespace

// The two sides of a comparison stay neighbours, where they share the most noise.
std::vector<std::size_t> Schedule::columns_in_turn(std::size_t row) {
  std::vector<std::size_t> leaders;
  for (std::size_t column = 0; column < partners_.size(); ++column) {
    if (partners_[column] >= column) {
      leaders.push_back(column);
    }
  }
  shuffle(leaders, random_);
  std::vector<std::size_t> columns;
  for (const std::size_t leader : leaders) {
    std::vector<std::size_t> pair{leader};
    if (partners_[leader] != leader) {
      pair.push_back(partners_[leader]);
    }
    shuffle(pair, random_);
    std::copy_if(pair.begin(), pair.end(), std::back_inserter(columns),
                 [&](std::size_t column) { return due(row, column); });
  }
  return columns;
}

bool Schedule::follows_turns(std::size_t column) const {
  return results_.targets[column].environment.sampling == model::Sampling::Slices;
}

bool Schedule::takes_turns(std::size_t row, std::size_t column) const {
  return std::ranges::all_of(std::array{column, partners_[column]}, [&](std::size_t side) {
    const Entry& entry = ledger_.entry(row, side);
    if (!entry.live() || !entry.recovery.begun()) {
      return true;
    }
    // A lead-in would swallow some of the rare work, and a wait would bring on what goes by the
    // clock.
    return entry.recovery.recovers() &&
           (!is_spanned(row) || (entry.recovery.lead_in() == 0 &&
                                 (!entry.spanning || entry.spanning->work.follows_count)));
  });
}

// Nothing comes between the warm-up and these samples, just as when the program runs by itself.
void Schedule::plan_one_turn(std::size_t row, std::size_t column) {
  Entry& entry = ledger_.entry(row, column);
  if (!entry.live() || !follows_turns(column) || entry.measurement.rounds.back().once) {
    return;
  }
  if (!entry.recovery.begun()) {
    std::size_t columns = 0;
    for (std::size_t other = 0; other < partners_.size(); ++other) {
      columns += due(row, other) ? 1 : 0;
    }
    entry.recovery.begin(entry.choices.batch_ns, columns > 1 && !setup_.plan.procedure.quick &&
                                                     !entry.choices.works_between_turns);
  }
  if (takes_turns(row, column) || !entry.measurement.rounds.back().samples.empty()) {
    return;
  }
  std::vector<Task> tasks;
  for (const protocol::Turn& part : parts_of_one_turn(entry)) {
    tasks.push_back({Step::Sample, column, row, 0, part});
  }
  push_next(tasks);
}

std::vector<protocol::Turn> Schedule::parts_of_one_turn(const Entry& entry) const {
  const double fitting = std::max(max_turn_ns / std::max(entry.choices.batch_ns, 1.0), 1.0);
  const bool few = entry.recovery.in_doubt() && !setup_.plan.procedure.samples && !entry.spanning;
  std::vector<protocol::Turn> parts;
  for (std::uint32_t left =
           std::min(entry.choices.samples, few ? max_samples_in_doubt : model::max_samples);
       left > 0;) {
    const auto samples = static_cast<std::uint32_t>(std::min<double>(left, fitting));
    left -= samples;
    parts.push_back({.samples = samples, .batches_ahead = left});
  }
  return parts;
}

// Where an earlier round has shown what the one turn will be, it comes with the warm-up.
void Schedule::add_turn_at_once(std::size_t row, std::size_t column,
                                protocol::Request& request) const {
  const Entry& entry = ledger_.entry(row, column);
  if (!entry.recovery.begun() || takes_turns(row, column) || entry.spanning) {
    return;
  }
  if (const auto parts = parts_of_one_turn(entry); parts.size() == 1) {
    request.turn_at_once = true;
    request.turn = parts.front();
    share_layout(row, column, request);
  }
}

void Schedule::plan_rehearsal(std::size_t row) {
  std::vector<std::size_t> columns = columns_in_turn(row);
  std::erase_if(columns, [&](std::size_t column) {
    const Entry& entry = ledger_.entry(row, column);
    return entry.measurement.rounds.back().once || entry.choices.batch_ns > max_turn_ns ||
           entry.choices.works_between_turns;
  });
  std::vector<Task> tasks;
  const auto in_doubt = [&](std::size_t column) {
    return ledger_.entry(row, column).recovery.in_doubt();
  };
  // The order stays, so that all the others come between two turns of a column.
  for (std::uint32_t index = 0;
       index < Recovery::turns_per_rehearsal && std::ranges::any_of(columns, in_doubt); ++index) {
    for (const std::size_t column : columns) {
      tasks.push_back({Step::Sample, column, row, 0,
                       ledger_.entry(row, column).recovery.rehearsal_turn(index)});
    }
  }
  tasks.push_back({.step = Step::Turn, .row = row});
  push_next(tasks);
}

double Schedule::turn_ns(std::size_t row, std::size_t column) const {
  const Entry& entry = ledger_.entry(row, column);
  return latencies_ns_[column].value_or(0) +
         (1 + entry.recovery.lead_in()) * entry.choices.batch_ns;
}

// Every column takes as many samples as the slowest can afford, so that each has its neighbours.
std::uint32_t Schedule::affordable_samples(std::size_t row) const {
  std::uint32_t samples = model::max_samples;
  double all_turns_ns = 0;
  for (std::size_t column = 0; column < partners_.size(); ++column) {
    if (const Entry& entry = ledger_.entry(row, column); due(row, column)) {
      samples = std::min(samples, entry.choices.samples);
      if (takes_turns(row, column)) {
        all_turns_ns += turn_ns(row, column);
      } else if (const auto& taken = entry.measurement.rounds.back().samples; !taken.empty()) {
        samples = std::min(samples, static_cast<std::uint32_t>(taken.size()));
      }
    }
  }
  if (setup_.plan.procedure.samples || results_.comparison) {
    return samples;
  }
  const double fitting = turns_ns / std::max(all_turns_ns, 1.0);
  return static_cast<std::uint32_t>(std::min<double>(
      samples,
      std::max<double>(fitting, rounds_of(row) == 1 ? min_turns_of_only_round : min_turns)));
}

// The sides of a comparison time the same iterations of their calls, in the same way.
void Schedule::share_layout(std::size_t row, std::size_t column, protocol::Request& request) const {
  const Entry& own = ledger_.entry(row, column);
  const Entry& partner = ledger_.entry(row, partners_[column]);
  if (partner.live() && !is_spanned(row) &&
      partner.choices.iterations <= max_shared_batch_factor * own.choices.iterations) {
    request.iterations = partner.choices.iterations;
    request.turn.settling = partner.choices.settling;
  }
}

void Schedule::plan_turn(std::size_t row, std::uint32_t taken) {
  const std::vector<std::size_t> columns = columns_in_turn(row);
  if (taken == 0) {
    samples_planned_ = affordable_samples(row);
    for (const std::size_t column : columns) {
      ledger_.entry(row, column).keep_samples(takes_turns(row, column) ? 0 : samples_planned_);
    }
  }
  std::vector<Task> tasks;
  for (const std::size_t column : columns) {
    const Entry& entry = ledger_.entry(row, column);
    if (entry.measurement.rounds.back().samples.size() < samples_planned_) {
      const std::uint32_t lead_in =
          entry.recovery.begun()
              ? std::max(entry.recovery.lead_in(),
                         ledger_.entry(row, partners_[column]).recovery.lead_in())
              : 0;
      const std::uint32_t ahead = (samples_planned_ - taken - 1) * (1 + lead_in);
      tasks.push_back({Step::Sample, column, row, 0, {.lead_in = lead_in, .batches_ahead = ahead}});
    }
  }
  if (tasks.empty() || taken == samples_planned_) {
    return plan_finish(row);
  }
  tasks.push_back({.step = Step::Turn, .row = row, .count = taken + 1});
  push_next(tasks);
}

// A side whose partner has failed is no longer due, but may be in the middle of a call.
void Schedule::plan_finish(std::size_t row) {
  std::vector<Task> tasks;
  for (std::size_t column = 0; column < partners_.size(); ++column) {
    const Entry& entry = ledger_.entry(row, column);
    const auto& rounds = entry.measurement.rounds;
    if (entry.live() && !rounds.empty() && rounds.back().index == round_ && !entry.choices.done) {
      tasks.push_back({Step::Finish, column, row});
    }
  }
  push_next(tasks);
}

}  // namespace twintick::schedule
