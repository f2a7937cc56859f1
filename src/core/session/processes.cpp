#include "core/session/processes.h"

#include <algorithm>

#include "core/analysis/sweeps.h"
#include "core/session/run.h"
#include "model/memory.h"
#include "text/format.h"

namespace twintick::session {
namespace {

using Kind = Outcome::Kind;

/// However little is free, ordinary benchmarks run.
constexpr std::uint64_t least_cap_mib = 256;
/// A stack counts in full, though little of it is touched.
constexpr std::uint32_t stack_mib = 8;
/// Rows share a process until it has grown by this. A peak never falls, and would pass for the next
/// row's; and what a row has left behind would count against the next one's cap.
constexpr std::uint64_t shared_growth_bytes = 16 * model::bytes_per_mib;
/// What `--long-call` adds to the time-out: several periods, with their heavy iterations.
constexpr double long_calls_in_span = 16;
/// As for --threads, the least that are prepared for a benchmark that has declared none.
constexpr std::uint32_t undeclared_threads = 8;

bool is_of_program(const protocol::Listed& listed) {
  return model::is_of_program(listed.benchmark.kind);
}

/// The last few are the likeliest reason for an early end.
std::string describe_missing(const std::vector<std::string>& files) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> named;
  for (auto file = files.rbegin(); file != files.rend() && named.size() < most_named; ++file) {
    if (!file->empty() && *file != "*" && std::ranges::count(named, *file) == 0) {
      named.insert(named.begin(), *file);
    }
  }
  std::string text;
  for (const std::string& file : named) {
    text += (text.empty() ? "could not open " : ", ") + file;
  }
  return text.empty() ? text : text + "; ";
}

/// Hosts send facts. Where one has sent the process's own words, they stand.
void put_into_words(Outcome& outcome, const Action& action, const model::Plan& plan) {
  const bool greeted = action.kind != Action::Kind::Launch;
  const bool in_main = greeted && !action.program_row.empty();
  if (outcome.kind == Kind::Crashed && in_main) {
    outcome.message = describe_invocation(outcome.crash, outcome.message);
  } else if (outcome.kind == Kind::Crashed) {
    outcome.message =
        (greeted ? "" : "at start: " + describe_missing(outcome.missing_files)) +
        (outcome.message.empty() ? describe(outcome.crash, greeted) : outcome.message);
  } else if (outcome.kind == Kind::TimedOut) {
    outcome.message =
        greeted
            ? text::format("timed out after {} s: an endless loop, or it needs a longer --timeout",
                           plan.timeout_seconds.value_or(0))
            : text::format("timed out: it did not start in {} s",
                           action.timeout_seconds.value_or(0));
    if (in_main) {
      outcome.message = describe_invocation(outcome.crash, outcome.message);
    }
  } else if (outcome.skip_reason) {
    outcome.message = message_for(*outcome.skip_reason);
  }
}

}  // namespace

bool Process::note_run_of(const std::string& benchmark, std::size_t row) {
  return first_rows.try_emplace(analysis::family_of(benchmark), row).first->second != row;
}

Processes::Processes(Run& run, std::size_t columns)
    : spent{0, std::vector<double>(columns)},
      latencies_ns(columns),
      run_(run),
      processes_(columns) {}

Process* Processes::of(std::size_t column) {
  return processes_[column] ? &*processes_[column] : nullptr;
}

Steps<Outcome> Processes::perform(std::size_t column, Action& action) {
  action.slot = static_cast<std::uint32_t>(column);
  action.column =
      static_cast<std::uint32_t>(run_.setup.columns[column].references_of.value_or(column));
  pending = action;
  co_await std::suspend_always();
  Outcome outcome = std::move(arrived);
  put_into_words(outcome, action, run_.plan());
  spent.seconds += outcome.seconds;
  run_.progress.seconds += outcome.seconds;
  if (run_.progress.round && action.kind != Action::Kind::Request) {
    spent.on_processes[column] += outcome.seconds;
  }
  if (outcome.kind != Kind::Ok || action.kind == Action::Kind::Close) {
    processes_[column].reset();
  }
  for (const std::string& text :
       action.kind == Action::Kind::Launch ? outcome.hello.notes : outcome.reply.notes) {
    run_.note(text);
  }
  co_return outcome;
}

// Every column has a process alive, and all may be running the same endless allocation.
std::optional<std::uint32_t> Processes::memory_cap_mib(std::uint32_t extra_threads) const {
  const auto& free_bytes = run_.setup.free_bytes;
  if (run_.plan().memory_mib || !free_bytes) {
    return run_.plan().memory_mib;
  }
  const std::uint64_t share = *free_bytes / 2 / run_.columns() / model::bytes_per_mib;
  return static_cast<std::uint32_t>(std::max(share, least_cap_mib)) + stack_mib * extra_threads;
}

Action Processes::launch(std::size_t column, const Program& program) const {
  std::uint32_t threads = run_.progress.round ? run_.plan().procedure.own_threads : 0;
  for (std::size_t row = 0; row < run_.rows(); ++row) {
    if (const Entry& entry = run_.entry(row, column); entry.live() && entry.program == program) {
      threads = std::max(threads, entry.extra_threads);
    }
  }
  if (program.variant == "threads" && starting_threads_.contains(program.suite)) {
    const auto& cores = run_.results.targets[column].environment.cores;
    threads = std::max({threads, cores.value_or(0), undeclared_threads});
  }
  return {.kind = Action::Kind::Launch,
          .suite = program.suite,
          .variant = program.variant,
          .program_row = program.row,
          .arguments = run_.plan().arguments,
          .layout = run_.results.comparison ? run_.progress.round.value_or(0) : 0,
          .extra_threads = threads,
          .memory_mib = memory_cap_mib(threads),
          .profile = profiled,
          .timeout_seconds = launch_seconds()};
}

std::optional<double> Processes::launch_seconds() const {
  const std::optional<double>& seconds = run_.plan().timeout_seconds;
  return seconds ? std::optional(std::max(*seconds, min_launch_seconds)) : std::nullopt;
}

Steps<std::optional<Outcome>> Processes::ready(std::size_t column, const Program& program) {
  if (const Process* process = of(column);
      process != nullptr && !process->spoilt && process->program == program) {
    co_return std::nullopt;
  }
  co_await close(column);
  Action action = launch(column, program);
  Outcome outcome = co_await perform(column, action);
  if (outcome.kind == Kind::Ok) {
    processes_[column] = Process{program, outcome.pinned_cpu, outcome.hello.peak_memory_bytes,
                                 outcome.hello.may_have_passes,
                                 std::ranges::any_of(outcome.hello.benchmarks, is_of_program)};
    if (model::Environment& known = run_.results.targets[column].environment;
        known.engine.empty()) {
      known = outcome.hello.environment;
    }
  }
  co_return outcome;
}

Steps<Outcome> Processes::ask(std::size_t column, const protocol::Request& request,
                              std::optional<double> timeout_seconds) {
  Action action{.kind = Action::Kind::Request,
                .program_row = of(column)->program.row,
                .request = request,
                .timeout_seconds = timeout_seconds};
  Outcome outcome = co_await perform(column, action);
  if (Process* process = of(column)) {
    const auto& peak_bytes = outcome.reply.round.peak_memory_bytes;
    process->spoilt =
        process->program.is_whole() || outcome.reply.status == model::Status::Error ||
        (process->memory_at_start && peak_bytes > *process->memory_at_start + shared_growth_bytes);
  }
  co_return outcome;
}

Steps<Outcome> Processes::ask(std::size_t column, Entry& entry, const protocol::Request& request) {
  std::optional<double> left_seconds = run_.plan().timeout_seconds;
  if (left_seconds && !entry.program.is_whole()) {
    const double asked_seconds = long_calls_in_span * run_.plan().long_call_seconds.value_or(0);
    left_seconds = std::max(*left_seconds + asked_seconds - entry.round_seconds, 0.0);
  }
  protocol::Request addressed = request;
  addressed.benchmark = entry.own_name;
  addressed.namesake = entry.namesake;
  addressed.pass = entry.program.pass;
  Outcome outcome = co_await ask(column, addressed, left_seconds);
  entry.round_seconds += outcome.seconds;
  co_return outcome;
}

Steps<Outcome> Processes::call(std::size_t column, Entry& entry, const protocol::Request& request) {
  std::optional<Outcome> launched = co_await ready(column, entry.program);
  if (launched && launched->kind != Kind::Ok) {
    co_return std::move(*launched);
  }
  Outcome outcome = co_await ask(column, entry, request);
  co_return outcome;
}

Steps<> Processes::close(std::size_t column) {
  if (of(column) != nullptr) {
    Action action{.kind = Action::Kind::Close};
    co_await perform(column, action);
  }
}

Steps<> Processes::close_all() {
  for (std::size_t column = 0; column < processes_.size(); ++column) {
    if (of(column) != nullptr) {
      co_await close(column);
    }
  }
}

bool Processes::needs_threads(const Outcome& outcome, const Suite& suite,
                              const std::string& variant) {
  const bool needs = outcome.kind == Kind::Crashed &&
                     outcome.crash.cause == Crash::Cause::NoThread && variant == "plain" &&
                     !variant_for(suite, "threads").empty();
  if (needs) {
    starting_threads_.insert(suite.name);
  }
  return needs;
}

}  // namespace twintick::session
