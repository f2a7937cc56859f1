#include <algorithm>
#include <tuple>

#include "core/analysis/summary.h"
#include "core/explain/condense.h"
#include "core/phases/phases.h"

namespace twintick::phases {
namespace {

using session::Entry;
using session::Outcome;

/// Profilers take about two samples a millisecond, so that a share is good to about one point.
constexpr double profiled_ns = 1e9;
constexpr double quickly_profiled_ns = 0.3e9;
/// With pauses and set-up, as a multiple of that.
constexpr double most_busy_factor = 4;
constexpr double most_profiled_batches = 20'000;
constexpr double most_invoking_seconds = 5;

model::Procedure profiling_procedure(const Entry& entry, model::Procedure procedure) {
  procedure.counters = false;
  procedure.allocations = false;
  procedure.profile = true;
  procedure.expected_ns = entry.expected_ns();
  procedure.calibration = entry.choices.calibration;
  const double timed_ns =
      analysis::time_of(entry.measurement.rounds) * static_cast<double>(entry.choices.iterations);
  const double batch_ns = std::max({timed_ns, entry.choices.batch_ns / most_busy_factor, 1.0});
  const double batches = (procedure.quick ? quickly_profiled_ns : profiled_ns) / batch_ns;
  procedure.samples = static_cast<std::uint32_t>(std::clamp(batches, 1.0, most_profiled_batches));
  if (const auto& spanning = entry.spanning) {
    procedure.span = spanning->span;
    if (!spanning->work.grows) {
      procedure.span->iterations *= std::max(*procedure.samples / entry.choices.samples, 1U);
    }
  }
  return procedure;
}

/// Adds what a profiler has seen of one more invocation of the same program.
void add_to(model::Profile& all, const model::Profile& more) {
  std::vector<std::uint32_t> positions;
  for (const model::ProfiledFunction& function : more.functions) {
    const auto found = std::ranges::find_if(all.functions, [&](const auto& each) {
      return std::tie(each.name, each.file, each.line, each.inlined) ==
                 std::tie(function.name, function.file, function.line, function.inlined) &&
             (each.line != 0 || each.code_lines == function.code_lines);
    });
    positions.push_back(static_cast<std::uint32_t>(found - all.functions.begin()));
    if (found == all.functions.end()) {
      all.functions.push_back(function);
    }
  }
  for (model::ProfiledStack stack : more.stacks) {
    for (std::uint32_t& frame : stack.frames) {
      frame = positions.at(frame);
    }
    all.stacks.push_back(std::move(stack));
  }
}

/// A program is invoked until its samples are as many as a loop's, if that is soon done.
Steps<> invoke_again(Run& run, Entry& entry, std::size_t column, const protocol::Request& request,
                     model::Profile& profile) {
  const double end_seconds = run.processes.spent.seconds + most_invoking_seconds;
  const double wanted_ns = request.procedure.quick ? quickly_profiled_ns : profiled_ns;
  const double each_ns = std::max(analysis::time_of(entry.measurement.rounds), 1.0);
  for (int made = 1; made * each_ns < wanted_ns && run.processes.spent.seconds < end_seconds;
       ++made) {
    const Outcome outcome = co_await run.processes.call(column, entry, request);
    if (!outcome.profile) {
      break;
    }
    add_to(profile, *outcome.profile);
  }
}

/// Empty while the profiled calls go on. The times stand, whatever has happened here.
std::optional<model::Profile> profile_from(Outcome outcome, bool disassemble) {
  if (outcome.profile) {
    return explain::condense(std::move(*outcome.profile), disassemble);
  }
  if (outcome.kind == Outcome::Kind::TimedOut) {
    return model::Profile{"profiling it timed out; give it a longer --timeout"};
  }
  if (outcome.kind != Outcome::Kind::Ok) {
    return model::Profile{"the profiled process ended: " + outcome.message};
  }
  if (outcome.reply.status != model::Status::Ok) {
    return model::Profile{"the profiled call ended early: " + outcome.reply.message};
  }
  return outcome.reply.done ? std::optional(model::Profile{"this target has no profiler"})
                            : std::nullopt;
}

Steps<> profile_entry(Run& run, Entry& entry, std::size_t column) {
  std::optional<model::Profile>& profile = entry.measurement.profile;
  if (entry.measurement.rounds.front().manual_time) {
    profile.emplace().reason = "the benchmark gives its own times, which no profile can see";
  }
  entry.round_seconds = 0;
  run.progress.activity = entry.measurement.benchmark;
  const protocol::Request request{.procedure = profiling_procedure(entry, run.plan().procedure)};
  while (!profile) {
    Outcome outcome = co_await run.processes.call(column, entry, request);
    if (entry.program.is_whole() && outcome.profile && outcome.profile->reason.empty()) {
      co_await invoke_again(run, entry, column, request, *outcome.profile);
    }
    profile = profile_from(std::move(outcome), run.plan().disassemble);
  }
  co_await run.processes.close(column);
}

}  // namespace

Steps<> profile(Run& run) {
  run.progress.round = run.progress.round.value_or(0) + 1;
  run.progress.restart(run.rows());
  run.processes.profiled = true;
  for (std::size_t row = 0; row < run.rows(); ++row) {
    ++run.progress.rows_begun;
    for (std::size_t column = 0; column < run.columns(); ++column) {
      const session::Column& own = run.setup.columns[column];
      if (Entry& entry = run.entry(row, column); entry.has_samples() &&
                                                 !model::is_of_start_up(entry.kind) &&
                                                 own.usual_of.empty() && !own.references_of) {
        co_await profile_entry(run, entry, column);
      }
    }
  }
  run.processes.profiled = false;
}

}  // namespace twintick::phases
