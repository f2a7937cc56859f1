// What a process needs besides time: memory and threads. And the count of its allocations.

#include <algorithm>

#include "core/schedule/schedule.h"
#include "model/memory.h"
#include "text/format.h"

namespace twintick::schedule {
namespace {

/// However little is free, ordinary benchmarks run.
constexpr std::uint64_t least_cap_mib = 256;
/// A stack counts in full, though little of it is touched.
constexpr std::uint32_t stack_mib = 8;
/// Rows share a process until it has grown by this. A peak never falls, and would pass for the next
/// row's; and what a row has left behind would count against the next one's cap.
constexpr std::uint64_t shared_growth_bytes = 16 * model::bytes_per_mib;
/// As for --threads, the least that are prepared for a benchmark that has declared none.
constexpr std::uint32_t undeclared_threads = 8;

}  // namespace

// Every column has a process alive, and all may be running the same endless allocation.
std::optional<std::uint32_t> Schedule::memory_cap_mib(std::uint32_t extra_threads) const {
  if (setup_.plan.memory_mib || !setup_.free_bytes) {
    return setup_.plan.memory_mib;
  }
  const std::uint64_t share = *setup_.free_bytes / 2 / setup_.columns.size() / model::bytes_per_mib;
  return static_cast<std::uint32_t>(std::max(share, least_cap_mib)) + stack_mib * extra_threads;
}

bool Schedule::has_grown(const Process& process, const model::Round& round) {
  return process.memory_at_start &&
         round.peak_memory_bytes > *process.memory_at_start + shared_growth_bytes;
}

bool Schedule::move_to_threads(const Task& task, const Outcome& outcome) {
  if (outcome.kind != Outcome::Kind::Crashed || outcome.crash.cause != Crash::Cause::NoThread) {
    return false;
  }
  // Later in a round, its samples would be of two builds.
  Entry* const entry = task.step == Step::Prepare || task.step == Step::Measure
                           ? &ledger_.entry(task.row, task.column)
                           : nullptr;
  std::vector<Suite>& suites = setup_.columns[task.column].suites;
  if (entry == nullptr && task.step != Step::List) {
    return false;
  }
  Suite& suite = entry == nullptr ? suites[task.row]
                                  : *std::ranges::find(suites, entry->program.suite, &Suite::name);
  const std::string variant = entry == nullptr ? pending_.variant : entry->program.variant;
  if (variant != "plain" || variant_for(suite, "threads").empty() ||
      (entry != nullptr && !entry->measurement.rounds.empty())) {
    return false;
  }
  if (entry == nullptr) {
    std::erase(suite.variants, "plain");
  } else {
    entry->program.variant = "threads";
  }
  starting_threads_.insert(suite.name);
  note({text::format("{} starts threads, so under wasm it runs in the threads variant.",
                     entry == nullptr ? "Suite " + suite.name : entry->measurement.benchmark)});
  return true;
}

std::uint32_t Schedule::spare_threads(std::size_t column, const Program& program) const {
  if (program.variant != "threads" || !starting_threads_.contains(program.suite)) {
    return 0;
  }
  return std::max(results_.targets[column].environment.cores.value_or(0), undeclared_threads);
}

// After all timing and in fresh processes, so that nothing about it can show in a time.
void Schedule::plan_counting() {
  round_ = round_.value_or(0) + 1;
  counting_ = true;
  for (const std::vector<std::size_t>& group : ledger_.groups()) {
    for (const std::size_t row : group) {
      plan_count(row);
    }
    for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
      tasks_.push_back({.step = Step::Close, .column = column});
    }
  }
}

void Schedule::plan_count(std::size_t row) {
  std::vector<std::size_t> columns;
  double slowest_ns = 0;
  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    if (const Entry& entry = ledger_.entry(row, column); entry.live() &&
                                                         !entry.measurement.rounds.empty() &&
                                                         !setup_.columns[column].references_of) {
      slowest_ns = std::max(slowest_ns, iteration_ns_of(entry.choices));
      columns.push_back(column);
    }
  }
  for (const std::size_t column : columns) {
    Entry& entry = ledger_.entry(row, column);
    entry.round_seconds = 0;
    entry.allocation_count = {slowest_ns, ledger_.rows()[row].benchmark.threads,
                              entry.measurement.rounds.front().once};
    tasks_.push_back({Step::Count, column, row});
  }
}

// The times stand, whatever happens here.
void Schedule::accept_count(const Task& task, const Outcome& outcome) {
  Entry& entry = ledger_.entry(task.row, task.column);
  AllocationCount& count = entry.allocation_count;
  auto& process = processes_[task.column];
  if (outcome.kind != Outcome::Kind::Ok) {
    count.give_up("the process that counts them ended: " +
                  (outcome.kind == Outcome::Kind::TimedOut ? "timed out" : outcome.message));
  } else if (process) {
    count.accept(outcome.reply);
    process->spoilt = outcome.reply.status == model::Status::Error ||
                      (count.done() && has_grown(*process, outcome.reply.round));
  }
  if (count.done()) {
    entry.measurement.allocations = count.result();
    tasks_.pop_front();
  }
}

}  // namespace twintick::schedule
