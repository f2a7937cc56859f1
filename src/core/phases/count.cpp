// Allocations per iteration, from untimed calls. The figure is what a call of twice the length
// adds, so what a loop allocates only as it starts drops out.

#include <algorithm>
#include <cmath>

#include "core/phases/phases.h"
#include "model/memory.h"

namespace twintick::phases {
namespace {

using session::Entry;
using session::Outcome;

/// The iterations of each: one that runs what is initialised on first use, then pairs.
/// `iteration_ns` is that of the slowest column, so that all make the same calls.
std::vector<std::uint64_t> counting_calls(double iteration_ns) {
  // The lengths are few and far apart, so that separate runs mostly choose alike.
  const std::uint64_t iterations = iteration_ns < 20e3 ? 1024 : iteration_ns < 1e6 ? 32 : 1;
  std::vector<std::uint64_t> calls{iterations};
  // Repeats show whether the figure is exact.
  for (int pairs = iteration_ns < 100e6 ? 3 : 1; pairs > 0; --pairs) {
    calls.insert(calls.end(), {iterations, 2 * iterations});
  }
  return calls;
}

/// Of one call.
struct Totals {
  double iterations = 0;
  double count = 0;
  double bytes = 0;
  std::optional<std::string> failure = {};
};

const model::Counter* find_counter(const model::Round& round, std::string_view name) {
  const auto found = std::ranges::find_if(round.counters, [&](const model::Counter& counter) {
    return !counter.instrument.empty() && counter.name == name;
  });
  return found == round.counters.end() ? nullptr : &*found;
}

Totals totals_of(const protocol::Reply& reply, std::uint32_t threads) {
  if (reply.status != model::Status::Ok) {
    return {.failure = "the call that counts them ended early: " + reply.message};
  }
  const model::Counter* const count = find_counter(reply.round, model::allocations_counter);
  const model::Counter* const bytes = find_counter(reply.round, model::allocated_bytes_counter);
  if (count == nullptr || reply.round.samples.empty()) {
    return {.failure = "this target cannot count them"};
  }
  if (!count->value || bytes == nullptr || !bytes->value) {
    return {.failure = count->reason};
  }
  const model::Sample& call = reply.round.samples.front();
  if (threads > 1 && call.pauses > 0) {
    return {.failure = "with several threads, they cannot be told from those of its pauses"};
  }
  const auto iterations = static_cast<double>(call.iterations);
  return {iterations, std::round(*count->value * iterations),
          std::round(*bytes->value * iterations)};
}

void add_repeat(model::Allocations& counted, const Totals& shorter, const Totals& longer) {
  // Not so if the benchmark fixes its count, or if earlier calls have left it less to do.
  const bool grew = longer.iterations > shorter.iterations && longer.count >= shorter.count &&
                    longer.bytes >= shorter.bytes;
  const Totals base = grew ? shorter : Totals{};
  const double iterations = longer.iterations - base.iterations;
  counted.iterations = static_cast<std::uint64_t>(iterations);
  counted.counts.push_back((longer.count - base.count) / iterations);
  counted.bytes.push_back((longer.bytes - base.bytes) / iterations);
}

// The times stand, whatever happens here.
Steps<> count_entry(Run& run, std::size_t row, std::size_t column, double slowest_ns) {
  Entry& entry = run.entry(row, column);
  entry.round_seconds = 0;
  run.progress.activity = entry.measurement.benchmark;
  if (run.ledger.rows()[row].benchmark.kind == model::RowKind::Printed) {
    entry.measurement.allocations = {
        {.reason = "a program counts as a whole, so not with --times"}};
    co_return;
  }
  if (entry.kind == model::RowKind::Script || model::is_of_start_up(entry.kind)) {
    entry.measurement.allocations = {{.reason = "a script's module has an allocator of its own"}};
    co_return;
  }
  const bool once = entry.measurement.rounds.front().once;
  const bool is_program = entry.program.is_whole();
  const std::vector<std::uint64_t> calls =
      once ? std::vector<std::uint64_t>(is_program && slowest_ns < 3e9 ? 3 : 1, 1)
           : counting_calls(slowest_ns);
  protocol::Request request{.procedure = {.samples = 1, .raw = true, .allocations = true}};
  model::Allocations counted;
  Totals shorter;
  for (std::size_t made = 0; made < calls.size();) {
    request.procedure.iterations = calls[made];
    const Outcome outcome = co_await run.processes.call(column, entry, request);
    session::Process* const process = run.processes.of(column);
    if (process == nullptr) {
      counted = {.reason =
                     "the process that counts them ended: " +
                     (outcome.kind == Outcome::Kind::TimedOut ? "timed out" : outcome.message)};
      break;
    }
    if (outcome.reply.done || outcome.reply.status != model::Status::Ok) {
      const Totals totals = totals_of(outcome.reply, run.ledger.rows()[row].benchmark.threads);
      if (totals.failure) {
        counted = {.reason = *totals.failure};
        break;
      }
      if (++made % 2 == 0 && !once) {
        shorter = totals;
      } else if (made > 1 || once) {
        add_repeat(counted, shorter, totals);
      }
    }
    // Its first call has run what is initialised on first use, however large that is.
    process->spoilt = process->spoilt && (is_program || made == calls.size());
  }
  entry.measurement.allocations = std::move(counted);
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
