// After a row's first round: which columns look for rare work, and what each measures if there is
// any.

#include <algorithm>
#include <map>
#include <tuple>

#include "core/schedule/schedule.h"
#include "text/format.h"

namespace twintick::schedule {
namespace {

/// For all of a row's probes together. Rare work belongs to the code, so engines need no probe
/// each.
constexpr double probing_ns = 0.5e9;
/// With many builds: these still hold a period of 100 ms, for a build's first and second probe.
constexpr double least_first_ns = 0.18e9;
constexpr double least_second_ns = 0.11e9;
constexpr double quick_probe_ns = 0.1e9;
/// Work without a period needs one span on all columns, and this long on the slowest at most.
constexpr double most_shared_span_ns = 5e9;
/// A turn is then some 10 ms, which still shares the machine's state with its neighbours.
constexpr std::uint32_t turns_per_span = 16;

bool is_native(const Entry& entry) {
  return entry.program.variant == "native";
}

bool has_samples(const Entry& entry) {
  return entry.live() && !entry.measurement.rounds.empty() &&
         !entry.measurement.rounds.back().samples.empty();
}

}  // namespace

Schedule::Build Schedule::build_of(std::size_t column) const {
  const Column& own = setup_.columns[column];
  const bool is_new = std::ranges::count(pairs_, column, &decltype(pairs_)::value_type::second) > 0;
  return {own.build, is_new, own.references_of.has_value()};
}

// Each build is probed natively and on the engine with the finest clock, since `#ifdef`, the width
// of `size_t` and garbage collection can make the two differ.
void Schedule::plan_probes(std::size_t row) {
  const model::Procedure& procedure = setup_.plan.procedure;
  if (procedure.raw || (procedure.iterations && procedure.samples)) {
    return;
  }
  const auto step_ns = [&](std::size_t column) {
    return ledger_.entry(row, column).measurement.rounds.back().clock_step_ns;
  };
  std::map<Build, std::map<bool, std::size_t>> chosen;
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    const Entry& entry = ledger_.entry(row, column);
    if (has_samples(entry) && setup_.columns[column].usual_of.empty()) {
      std::size_t& best =
          chosen[build_of(column)].try_emplace(!is_native(entry), column).first->second;
      best = step_ns(column) < step_ns(best) ? column : best;
    }
  }
  std::vector<Task> tasks;
  for (const auto& [build, columns] : chosen) {
    const double each_ns = probing_ns / static_cast<double>(chosen.size());
    double length_ns = std::max(columns.size() > 1 ? each_ns * 2 / 3 : each_ns, least_first_ns);
    length_ns = procedure.quick ? quick_probe_ns : length_ns;
    for (const auto& [is_wasm, column] : columns) {
      Entry& entry = ledger_.entry(row, column);
      const auto& asked = setup_.plan.long_call_seconds;
      entry.probe = {entry.measurement.rounds.back(), entry.choices,
                     asked ? *asked * 1e9 : length_ns};
      entry.round_seconds = 0;
      if (auto& process = processes_[column]; process && !entry.probe.done()) {
        // It has this row's memory at worst, and its code is warm.
        process->spoilt = false;
        tasks.push_back({Step::Probe, column, row});
      }
      length_ns = procedure.quick ? 0 : std::max(each_ns / 3, least_second_ns);
    }
  }
  tasks.push_back({.step = Step::Span, .row = row});
  push_next(tasks);
}

// The round's times stand, whatever happens here.
void Schedule::accept_probe(const Task& task, const Outcome& outcome) {
  Entry& entry = ledger_.entry(task.row, task.column);
  entry.round_seconds += outcome.seconds;
  Probe& probe = entry.probe;
  if (auto& process = processes_[task.column]) {
    probe.accept(outcome.reply);
    process->spoilt = outcome.reply.status == model::Status::Error || probe.wants_fresh_process() ||
                      (probe.done() && has_grown(*process, outcome.reply.round));
    process->note_run_of(entry.measurement.benchmark, task.row);
  } else if (outcome.kind == Outcome::Kind::TimedOut) {
    probe.fail("it timed out", false);
  } else {
    probe.fail(outcome.message, true);
  }
  if (!probe.failure().empty()) {
    note({text::format("{} on {} failed in a long call, so its time may lack rare work: {}",
                       entry.measurement.benchmark, entry.measurement.target, probe.failure())});
  }
  if (probe.done()) {
    tasks_.pop_front();
  }
}

// Its own probe speaks first, then that of its build. Columns share a finding wherever it fits, so
// that the same code is timed over the same iterations.
std::optional<std::size_t> Schedule::finder_for(std::size_t row, std::size_t column) const {
  const Entry& own = ledger_.entry(row, column);
  std::vector<std::size_t> finders;
  for (std::size_t other = 0; other < setup_.columns.size(); ++other) {
    const Entry& entry = ledger_.entry(row, other);
    if (entry.probe.found() && entry.measurement.benchmark == own.measurement.benchmark) {
      finders.push_back(other);
    }
  }
  if (finders.empty()) {
    return std::nullopt;
  }
  return std::ranges::min(finders, {}, [&](std::size_t other) {
    return std::pair(build_of(other) != build_of(column),
                     is_native(ledger_.entry(row, other)) != is_native(own));
  });
}

void Schedule::plan_spans(std::size_t row) {
  double slowest_ns = 0;
  std::uint64_t settling = 0;
  std::vector<RareWork> findings;
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    if (const Entry& entry = ledger_.entry(row, column); has_samples(entry)) {
      slowest_ns = std::max(slowest_ns, iteration_ns_of(entry.choices));
      settling = std::max(settling, entry.choices.settling);
      if (const auto& found = entry.probe.found()) {
        findings.push_back(*found);
      }
    }
  }
  if (findings.empty()) {
    return;
  }
  std::vector<Task> tasks;
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    Entry& entry = ledger_.entry(row, column);
    const auto finder = has_samples(entry) ? finder_for(row, column) : std::nullopt;
    if (finder) {
      const Entry& found_by = ledger_.entry(row, *finder);
      RareWork work = *std::ranges::find_if(findings, [&](const RareWork& each) {
        return each.is_like(found_by.probe.found().value());
      });
      work.iterations = std::min(work.iterations,
                                 static_cast<std::uint64_t>(most_shared_span_ns / slowest_ns) + 1);
      const bool own =
          build_of(*finder) == build_of(column) && (is_native(found_by) || !is_native(entry));
      const Entry& partner = ledger_.entry(row, partners_[column]);
      const double iteration_ns =
          std::max(iteration_ns_of(entry.choices), iteration_ns_of(partner.choices));
      const bool one_sample =
          !entry.measurement.rounds.back().sliced && !entry.choices.count_is_fixed;
      entry.spanning = {work, {settling, work.span(iteration_ns, one_sample)}, own};
    }
    tasks.push_back({Step::Close, column});
  }
  // The first round is taken again.
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    if (Entry& entry = ledger_.entry(row, column); entry.live()) {
      entry.measurement.rounds.clear();
      entry.total_seconds = 0;
    }
  }
  --rows_done_;
  tasks.push_back({.step = Step::Row, .row = row});
  push_next(tasks);
}

bool Schedule::is_spanned(std::size_t row) const {
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    if (ledger_.entry(row, column).spanning) {
      return true;
    }
  }
  return false;
}

// Each column has as many samples as cover its span, and takes its share of them in each turn.
void Schedule::plan_spanned_turn(std::size_t row, std::uint32_t taken) {
  std::vector<Task> tasks;
  for (const std::size_t column : columns_in_turn(row)) {
    Entry& entry = ledger_.entry(row, column);
    const std::uint32_t all = entry.choices.samples;
    const auto have = static_cast<std::uint32_t>(entry.measurement.rounds.back().samples.size());
    if (taken == 0) {
      entry.keep_samples(have);
    }
    if (const std::uint32_t due_by_now = all * (taken + 1) / turns_per_span; have < due_by_now) {
      tasks.push_back({Step::Sample,
                       column,
                       row,
                       0,
                       {.samples = due_by_now - have, .batches_ahead = all - due_by_now}});
    }
  }
  const bool last = taken + 1 == turns_per_span;
  tasks.push_back({.step = last ? Step::Finishing : Step::Turn, .row = row, .count = taken + 1});
  push_next(tasks);
}

}  // namespace twintick::schedule
