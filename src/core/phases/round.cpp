#include "core/phases/round.h"

#include <algorithm>
#include <utility>

#include "core/phases/shuffle.h"
#include "text/format.h"

namespace twintick::phases {
namespace {

using protocol::Operation;
using session::Column;
using session::Entry;
using session::Outcome;
using session::Program;
using session::Suite;

/// Enough to fill the holes that a process's start has left.
constexpr std::uint32_t least_heap_padding = 64;
constexpr std::uint32_t heap_paddings = 256;

/// What its build knows of a program, if anything.
model::Module built_module(const Column& column, const Program& program) {
  for (const Suite& suite : column.suites) {
    for (const model::Module& module : suite.modules) {
      if (program.runs(module)) {
        return module;
      }
    }
  }
  return {program.suite, program.variant, 0, {}};
}

/// Returns its position.
std::uint32_t add_module(model::Target& target, const Column& column, const Program& program,
                         const Outcome& outcome) {
  auto module =
      std::ranges::find_if(target.modules, [&](const auto& each) { return program.runs(each); });
  if (module == target.modules.end()) {
    module = target.modules.insert(module, built_module(column, program));
  }
  module->bytes = outcome.module_bytes.value_or(module->bytes);
  if (const auto ns = outcome.module_bytes ? outcome.startup_ns : outcome.hello.startup_ns) {
    module->startup_ns.push_back(*ns);
  }
  return static_cast<std::uint32_t>(module - target.modules.begin());
}

}  // namespace

// Unrelated code that allocates as it starts would shift one side's blocks in the same way in every
// round. Varied from round to round, that luck is noise and cannot become a verdict.
Round::Round(Run& run, std::uint32_t index, Parts parts)
    : run_(run), index_(index), parts_(std::move(parts)) {
  run.progress.round = index;
  if (run.results.comparison) {
    heap_padding_ = least_heap_padding + static_cast<std::uint32_t>(run.random() % heap_paddings);
  }
}

Steps<> Round::for_each_row(const std::function<Steps<>(std::size_t)>& each) {
  auto groups = run_.ledger.groups();
  const bool shuffled = run_.setup.lockstep || index_ > 0;
  if (shuffled) {
    shuffle(groups, run_.random);
  }
  for (std::vector<std::size_t>& group : groups) {
    if (shuffled) {
      shuffle(group, run_.random);
    }
    for (const std::size_t row : group) {
      bool due = index_ == 0;
      for (std::size_t column = 0; column < run_.columns() && !due; ++column) {
        due = part_of(row, column).has_value();
      }
      if (due) {
        ++run_.progress.rows_begun;
        co_await each(row);
      }
    }
    co_await run_.processes.close_all();
  }
}

// One side alone gives no verdict, but a round of it shows whether it works.
std::optional<Part> Round::part_of(std::size_t row, std::size_t column) const {
  const bool needs_partner = run_.results.comparison || run_.setup.columns[column].references_of;
  const bool alone = needs_partner && !run_.entry(row, run_.partners[column]).live();
  return run_.entry(row, column).live() && (!alone || index_ == 0) ? parts_(row, column)
                                                                   : std::nullopt;
}

std::vector<std::size_t> Round::columns_in_turn(std::size_t row) {
  std::vector<std::size_t> leaders;
  for (std::size_t column = 0; column < run_.columns(); ++column) {
    if (run_.partners[column] >= column) {
      leaders.push_back(column);
    }
  }
  shuffle(leaders, run_.random);
  std::vector<std::size_t> columns;
  for (const std::size_t leader : leaders) {
    std::vector<std::size_t> pair{leader};
    if (run_.partners[leader] != leader) {
      pair.push_back(run_.partners[leader]);
    }
    shuffle(pair, run_.random);
    std::ranges::copy_if(pair, std::back_inserter(columns),
                         [&](std::size_t column) { return part_of(row, column).has_value(); });
  }
  return columns;
}

protocol::Request Round::opening(std::size_t row, std::size_t column) const {
  const Entry& entry = run_.entry(row, column);
  protocol::Request request{.procedure = run_.plan().procedure};
  model::Procedure& procedure = request.procedure;
  procedure.allocations = false;
  procedure.profile = false;
  procedure.heap_padding = heap_padding_;
  if (!procedure.samples) {
    procedure.samples = part_of(row, column).value_or(Part{}).samples;
  }
  if (entry.spanning) {
    procedure.span = entry.spanning->span;
  }
  if (entry.spanning || !entry.measurement.rounds.empty()) {
    procedure.expected_ns = entry.expected_ns();
    procedure.calibration = entry.choices.calibration;
  }
  return request;
}

Steps<> Round::send(std::size_t row, std::size_t column, protocol::Request& request) {
  Entry& entry = run_.entry(row, column);
  run_.progress.activity = entry.measurement.benchmark;
  if (entry.program.is_whole()) {
    co_await invoke(row, column, request);
    co_return;
  }
  for (bool answered = false; !answered && entry.live();) {
    std::optional<Outcome> outcome = co_await exchange(row, column, request);
    if (outcome) {
      answered = request.operation != Operation::Measure || outcome->reply.done;
      take_reply(row, column, request, *outcome);
    }
  }
}

Steps<std::optional<Outcome>> Round::exchange(std::size_t row, std::size_t column,
                                              const protocol::Request& request) {
  Entry& entry = run_.entry(row, column);
  const Program program = entry.program;
  const std::optional<Outcome> launched = co_await run_.processes.ready(column, program);
  if (launched && move_to_threads(entry, column, *launched)) {
    co_return std::nullopt;
  }
  if (launched) {
    note_launch(column, program, *launched);
  }
  if (!entry.live()) {
    co_return std::nullopt;
  }
  Outcome outcome = co_await run_.processes.ask(column, entry, request);
  if (move_to_threads(entry, column, outcome)) {
    co_return std::nullopt;
  }
  co_return outcome;
}

// Later on, the row's samples would be of two builds.
bool Round::move_to_threads(Entry& entry, std::size_t column, const Outcome& outcome) {
  const std::vector<Suite>& suites = run_.setup.columns[column].suites;
  const Suite& suite = *std::ranges::find(suites, entry.program.suite, &Suite::name);
  if (!entry.measurement.rounds.empty() || entry.spanning ||
      !run_.processes.needs_threads(outcome, suite, entry.program.variant)) {
    return false;
  }
  entry.program.variant = "threads";
  run_.note(text::format("{} starts threads, so under wasm it runs in the threads variant.",
                         entry.measurement.benchmark));
  return true;
}

// A start is that of all the program's rows. Trying again for each would cost a time-out each.
void Round::note_launch(std::size_t column, const Program& program, const Outcome& outcome) {
  std::optional<std::uint32_t> module;
  if (outcome.kind == Outcome::Kind::Ok) {
    module = add_module(run_.results.targets[column], run_.setup.columns[column], program, outcome);
  }
  for (std::size_t row = 0; row < run_.rows(); ++row) {
    if (Entry& entry = run_.entry(row, column); entry.live() && entry.program == program) {
      entry.add_missing(outcome.missing_files, outcome.missing_variables);
      if (module) {
        entry.measurement.module = module;
      } else {
        entry.end(outcome.status(), outcome.message, outcome.skip_reason);
      }
    }
  }
}

void Round::take_reply(std::size_t row, std::size_t column, const protocol::Request& request,
                       Outcome& outcome) {
  Entry& entry = run_.entry(row, column);
  entry.total_seconds += outcome.seconds;
  entry.add_missing(outcome.missing_files, outcome.missing_variables);
  session::Process* const process = run_.processes.of(column);
  if (process == nullptr) {
    return entry.end(model::Status::Error, outcome.message);
  }
  model::Round& round = outcome.reply.round;
  double latency_ns = outcome.seconds * 1e9;
  for (model::Sample& sample : round.samples) {
    sample.hidden = outcome.tab_hidden;
    latency_ns -= sample.elapsed_ns;
  }
  round.pinned_cpu = process->pinned_cpu ? process->pinned_cpu : round.pinned_cpu;
  round.warm_start = process->note_run_of(entry.measurement.benchmark, row);
  if (request.operation == Operation::Sample) {
    if (std::optional<double>& least_ns = run_.processes.latencies_ns[column]; !round.manual_time) {
      least_ns = std::max(std::min(least_ns.value_or(latency_ns), latency_ns), 0.0);
    }
    if (request.turn.rehearsal) {
      entry.absorb_rehearsal(round);
    } else {
      round.lead_in = request.turn.lead_in;
    }
  }
  entry.absorb(std::move(outcome.reply), index_);
}

double turn_ns(Run& run, std::size_t row, std::size_t column) {
  const Entry& entry = run.entry(row, column);
  return run.processes.latencies_ns[column].value_or(0) +
         (1 + entry.recovery.lead_in()) * entry.choices.batch_ns;
}

}  // namespace twintick::phases
