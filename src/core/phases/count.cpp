#include <algorithm>

#include "core/phases/allocation_count.h"
#include "core/phases/phases.h"

namespace twintick::phases {
namespace {

using session::Entry;
using session::Outcome;

// The times stand, whatever happens here.
Steps<> count_entry(Run& run, std::size_t row, std::size_t column, double slowest_ns) {
  Entry& entry = run.entry(row, column);
  entry.round_seconds = 0;
  run.progress.activity = entry.measurement.benchmark;
  AllocationCount count(slowest_ns, run.ledger.rows()[row].benchmark.threads,
                        entry.measurement.rounds.front().once);
  while (!count.done()) {
    const protocol::Request request{.benchmark = entry.own_name, .procedure = count.next_call()};
    const Outcome outcome = co_await run.processes.call(column, entry, request);
    if (session::Process* process = run.processes.of(column)) {
      count.accept(outcome.reply);
      // Its first call has run what is initialised on first use, however large that is.
      process->spoilt = process->spoilt && count.done();
    } else {
      count.give_up("the process that counts them ended: " +
                    (outcome.kind == Outcome::Kind::TimedOut ? "timed out" : outcome.message));
    }
  }
  entry.measurement.allocations = count.result();
}

Steps<> count_row(Run& run, std::size_t row) {
  std::vector<std::size_t> columns;
  double slowest_ns = 0;
  for (std::size_t column = 0; column < run.columns(); ++column) {
    if (const Entry& entry = run.entry(row, column);
        entry.has_samples() && !run.setup.columns[column].references_of) {
      slowest_ns = std::max(slowest_ns, entry.iteration_ns());
      columns.push_back(column);
    }
  }
  for (const std::size_t column : columns) {
    co_await count_entry(run, row, column, slowest_ns);
  }
}

}  // namespace

Steps<> count(Run& run) {
  run.progress.round = run.progress.round.value_or(0) + 1;
  run.progress.restart(run.rows());
  for (const std::vector<std::size_t>& group : run.ledger.groups()) {
    for (const std::size_t row : group) {
      ++run.progress.rows_begun;
      co_await count_row(run, row);
    }
    co_await run.processes.close_all();
  }
}

}  // namespace twintick::phases
