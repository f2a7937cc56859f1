#include "core/phases/rare_work.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/phases/probe.h"
#include "text/format.h"

namespace twintick::phases {
namespace {

using session::Entry;
using session::Outcome;

/// For all of a row's probes together. Rare work belongs to the code, so engines need no probe
/// each.
constexpr double probing_ns = 0.5e9;
/// With many builds: these still hold a period of 100 ms, for a build's first and second probe.
constexpr double least_first_ns = 0.18e9;
constexpr double least_second_ns = 0.11e9;
constexpr double quick_probe_ns = 0.1e9;
/// Work without a period needs one span on all columns, and this long on the slowest at most.
constexpr double most_shared_span_ns = 5e9;
/// A column whose loop is far faster settles for more iterations than the others can afford.
constexpr double most_shared_settling_ns = 0.2e9;

/// Several collections of the young generation, if a benchmark allocates enough to matter.
constexpr double garbage_span_ns = 0.1e9;

/// What tells the code of two columns apart: the label, the side, and being a reference.
using Build = std::tuple<std::string, bool, bool>;

struct Finding {
  std::size_t column = 0;
  RareWork work;
};

Build build_of(const Run& run, std::size_t column) {
  const session::Column& own = run.setup.columns[column];
  const auto is_new = [&](const auto& pair) { return pair.second == column; };
  return {own.build, std::ranges::any_of(run.pairs, is_new), own.references_of.has_value()};
}

bool is_native(const Entry& entry) {
  return entry.program.variant == "native";
}

/// The columns to probe, each with the length of its call. Each build is probed natively and on the
/// engine with the finest clock, since `#ifdef`, the width of `size_t` and garbage collection can
/// make the two differ.
std::vector<std::pair<std::size_t, double>> plan_probes(Run& run, std::size_t row) {
  const auto step_ns = [&](std::size_t column) {
    return run.entry(row, column).measurement.rounds.back().clock_step_ns;
  };
  std::map<Build, std::map<bool, std::size_t>> chosen;
  for (std::size_t column = 0; column < run.columns(); ++column) {
    if (const Entry& entry = run.entry(row, column); entry.has_samples() &&
                                                     !entry.program.is_whole() &&
                                                     run.setup.columns[column].usual_of.empty()) {
      auto& of_build = chosen[build_of(run, column)];
      std::size_t& best = of_build.try_emplace(!is_native(entry), column).first->second;
      best = step_ns(column) < step_ns(best) ? column : best;
    }
  }
  const bool quick = run.plan().procedure.quick;
  const auto& asked_seconds = run.plan().long_call_seconds;
  std::vector<std::pair<std::size_t, double>> probes;
  for (const auto& [build, columns] : chosen) {
    const double each_ns = probing_ns / static_cast<double>(chosen.size());
    double length_ns = std::max(columns.size() > 1 ? each_ns * 2 / 3 : each_ns, least_first_ns);
    length_ns = quick ? quick_probe_ns : length_ns;
    for (const auto& [is_wasm, column] : columns) {
      probes.emplace_back(column, asked_seconds ? *asked_seconds * 1e9 : length_ns);
      length_ns = quick ? 0 : std::max(each_ns / 3, least_second_ns);
    }
  }
  return probes;
}

// The round's times stand, whatever happens here.
Steps<> run_probe(Run& run, std::size_t row, std::size_t column, Probe& probe) {
  Entry& entry = run.entry(row, column);
  // A process that this row has made large still has its code warm.
  for (bool fresh = false; !probe.done(); fresh = probe.wants_fresh_process()) {
    if (session::Process* process = run.processes.of(column)) {
      process->spoilt = fresh;
    }
    protocol::Request request{.procedure = probe.next_call()};
    request.procedure.pin_cpu = run.plan().procedure.pin_cpu;
    request.procedure.params = run.plan().procedure.params;
    request.procedure.own_threads = run.plan().procedure.own_threads;
    entry.round_seconds = 0;
    const Outcome outcome = co_await run.processes.call(column, entry, request);
    if (session::Process* process = run.processes.of(column)) {
      process->note_run_of(entry.measurement.benchmark, row);
      probe.accept(outcome.reply);
    } else {
      probe.fail(outcome.message, outcome.kind == Outcome::Kind::Crashed);
    }
    if (outcome.reply.status == model::Status::Error) {
      co_await run.processes.close(column);
    }
  }
  if (!probe.failure().empty()) {
    run.note(text::format("{} on {} failed in a long call, so its time may lack rare work: {}",
                          entry.measurement.benchmark, entry.measurement.target, probe.failure()));
  }
}

/// A column's own probe speaks first, then that of its build. Columns share a finding wherever it
/// fits, so that the same code is timed over the same iterations.
std::optional<session::Spanning> spanning_for(Run& run, std::size_t row, std::size_t column,
                                              std::vector<Finding> findings) {
  const Entry& entry = run.entry(row, column);
  std::erase_if(findings, [&](const Finding& each) {
    return run.entry(row, each.column).measurement.benchmark != entry.measurement.benchmark;
  });
  if (findings.empty()) {
    return std::nullopt;
  }
  const auto distance = [&](const Finding& each) {
    return std::pair(build_of(run, each.column) != build_of(run, column),
                     is_native(run.entry(row, each.column)) != is_native(entry));
  };
  const Finding nearest = std::ranges::min(findings, {}, distance);
  const auto fits = [&](const Finding& each) { return are_alike(each.work, nearest.work); };
  const auto [other_build, other_kind] = distance(nearest);
  // What only an engine was seen to do is not native's.
  session::Spanning spanning{.work = std::ranges::find_if(findings, fits)->work,
                             .own = !other_build && !(other_kind && is_native(entry))};

  double slowest_ns = 1;
  std::uint64_t settling = 0;
  for (std::size_t other = 0; other < run.columns(); ++other) {
    if (const Entry& each = run.entry(row, other);
        each.live() && each.measurement.benchmark == entry.measurement.benchmark) {
      slowest_ns = std::max(slowest_ns, each.iteration_ns());
      settling = std::max(settling, each.choices.settling);
    }
  }
  const double most_ns =
      std::max(most_shared_span_ns, run.plan().long_call_seconds.value_or(0) * 1e9 * 4);
  const auto fitting = [&](double ns) { return static_cast<std::uint64_t>(ns / slowest_ns) + 1; };
  spanning.work.iterations = std::min(spanning.work.iterations, fitting(most_ns));
  settling = std::min(settling, fitting(most_shared_settling_ns));
  spanning.span =
      span_for(spanning.work, settling,
               std::max(entry.iteration_ns(), run.entry(row, run.partners[column]).iteration_ns()),
               !entry.measurement.rounds.back().sliced && !entry.choices.count_is_fixed);
  return spanning;
}

/// Each engine collects a script's garbage at times of its own, which a probe on another cannot
/// see. So a round of short batches is a span, even if nothing was found.
std::optional<session::Spanning> spanning_garbage(const Entry& entry) {
  if (entry.kind != model::RowKind::Script || !entry.has_samples() ||
      !entry.measurement.rounds.back().sliced || entry.choices.batch_ns > garbage_span_ns / 5) {
    return std::nullopt;
  }
  const double iterations = garbage_span_ns / std::max(entry.iteration_ns(), 0.1);
  const RareWork work{.iterations = static_cast<std::uint64_t>(iterations)};
  return {{work, span_for(work, entry.choices.settling, entry.iteration_ns(), false)}};
}

}  // namespace

Steps<bool> find_rare_work(Run& run, std::size_t row) {
  const model::Procedure& procedure = run.plan().procedure;
  if (procedure.raw || (procedure.iterations && procedure.samples)) {
    co_return false;
  }
  const session::Spent before = run.processes.spent;
  const auto probes = plan_probes(run, row);
  std::vector<Finding> findings;
  for (const std::pair<std::size_t, double>& planned : probes) {
    Probe probe(run.entry(row, planned.first), planned.second);
    co_await run_probe(run, row, planned.first, probe);
    if (probe.found()) {
      findings.push_back({planned.first, *probe.found()});
    }
  }
  // Probes must not cost a run any of its rounds.
  run.processes.spent = before;
  bool any_span = !findings.empty();
  for (std::size_t column = 0; column < run.columns(); ++column) {
    any_span = any_span || spanning_garbage(run.entry(row, column));
  }
  if (!any_span) {
    co_return false;
  }
  for (std::size_t column = 0; column < run.columns(); ++column) {
    if (Entry& entry = run.entry(row, column); entry.has_samples() && !entry.program.is_whole()) {
      entry.spanning =
          findings.empty() ? spanning_garbage(entry) : spanning_for(run, row, column, findings);
      entry.measurement.rounds.clear();
      entry.total_seconds = 0;
    }
  }
  co_await run.processes.close_all();
  co_return true;
}

}  // namespace twintick::phases
