#include "core/schedule/schedule.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "core/analysis/sweeps.h"
#include "core/schedule/references.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::schedule {
namespace {

using model::Status;
using protocol::Operation;

/// A short `--timeout` is meant for benchmarks, not for a browser's start.
constexpr double min_launch_seconds = 30;
/// Far more tasks than any run passes over between two actions. The host cannot interrupt these.
constexpr std::size_t most_idle_steps = 20'000'000;

std::optional<std::size_t> find_column(const Setup& setup, const std::string& name) {
  for (std::size_t column = 0; column < setup.columns.size(); ++column) {
    if (setup.columns[column].name == name) {
      return column;
    }
  }
  return std::nullopt;
}

const std::string& target_of(const Column& column) {
  return column.runs_on.empty() ? column.name : column.runs_on;
}

/// A target stands for the first of its builds that has not failed.
std::string choose_baseline(const Setup& setup) {
  std::string wanted = setup.plan.baseline;
  if (wanted.empty()) {
    const bool native = std::ranges::count(setup.columns, "native", target_of) > 0;
    wanted = native ? "native" : target_of(setup.columns.at(0));
  }
  const auto is_built = [](const Suite& suite) { return !suite.variants.empty(); };
  for (const bool failed_too : {false, true}) {
    for (const Column& column : setup.columns) {
      if (column.runs_on == wanted &&
          (failed_too || std::ranges::any_of(column.suites, is_built))) {
        return column.name;
      }
    }
  }
  return wanted;
}

/// Any build can list a suite.
Program listing_program(const Suite& suite) {
  const std::string variant = variant_for(suite, "plain");
  return {suite.name, variant.empty() ? suite.variants.at(0) : variant};
}

/// What its build knows of a program, if anything.
model::Module built_module(const Column& column, const Program& program) {
  for (const Suite& suite : column.suites) {
    for (const model::Module& module : suite.modules) {
      if (Program{module.suite, module.variant} == program) {
        return module;
      }
    }
  }
  return {program.suite, program.variant, 0, {}};
}

/// Returns its position.
std::uint32_t add_module(model::Target& target, const Column& column, const Program& program,
                         const Outcome& outcome) {
  auto module = std::find_if(target.modules.begin(), target.modules.end(), [&](const auto& each) {
    return Program{each.suite, each.variant} == program;
  });
  if (module == target.modules.end()) {
    module = target.modules.insert(module, built_module(column, program));
  }
  module->bytes = outcome.module_bytes.value_or(module->bytes);
  if (const auto ns = outcome.module_bytes ? outcome.startup_ns : outcome.hello.startup_ns) {
    module->startup_ns.push_back(*ns);
  }
  return static_cast<std::uint32_t>(module - target.modules.begin());
}

/// Hosts send facts. Where one has sent words, they stand.
void put_into_words(Outcome& outcome, bool greeted) {
  if (outcome.kind == Outcome::Kind::Crashed && outcome.message.empty()) {
    outcome.message = describe(outcome.crash, greeted);
  } else if (outcome.skip_reason) {
    outcome.message = message_for(*outcome.skip_reason);
  } else if (outcome.kind == Outcome::Kind::Unavailable) {
    outcome.skip_reason = model::reason_in_old_message(outcome.message);
  }
}

}  // namespace

Schedule::Schedule(Setup setup)
    : setup_(with_reference_columns(std::move(setup))),
      random_(setup_.seed),
      processes_(setup_.columns.size()),
      partners_(setup_.columns.size()),
      process_seconds_(setup_.columns.size()),
      latencies_ns_(setup_.columns.size()) {
  results_.generator = setup_.generator;
  results_.created = setup_.created;
  results_.baseline = choose_baseline(setup_);
  results_.relative_to = setup_.plan.relative_to;
  if (setup_.plan.procedure.quick) {
    note(
        {"This is a first look (--quick): run without it for intervals, steadier figures, and "
         "work that comes less often than every 0.1 s."});
  }
  std::iota(partners_.begin(), partners_.end(), 0);
  for (const model::Sides& sides : setup_.sides) {
    const auto [old_column, new_column] = pairs_.emplace_back(
        find_column(setup_, sides.old_side).value(), find_column(setup_, sides.new_side).value());
    std::swap(partners_[old_column], partners_[new_column]);
  }
  if (!pairs_.empty()) {
    results_.comparison = model::Comparison{setup_.plan.margin, 1, setup_.sides};
  }

  for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
    results_.targets.push_back(
        {setup_.columns[column].name, setup_.lockstep ? "lock-step" : "", {}, {}});
    results_.targets.back().build = setup_.columns[column].build;
    results_.targets.back().runs_on = setup_.columns[column].runs_on;
    if (const auto own = setup_.columns[column].references_of) {
      std::swap(partners_[column], partners_[*own]);
      continue;
    }
    auto& provenance = results_.targets.back().provenance = setup_.columns[column].provenance;
    if (!setup_.plan.label.empty()) {
      (provenance ? *provenance : provenance.emplace()).label = setup_.plan.label;
    }
    for (std::size_t suite = 0; suite < setup_.columns[column].suites.size(); ++suite) {
      if (const Suite& each = setup_.columns[column].suites[suite]; each.variants.empty()) {
        listings_.push_back({column, each, {}, Status::Error, each.failures.at(0).message});
        continue;
      }
      tasks_.push_back({Step::Close, column});
      tasks_.push_back({Step::List, column, suite});
    }
  }
  // A browser's first request waits until it has settled, so the last one started goes first.
  for (std::size_t column = setup_.columns.size(); column-- > 0;) {
    if (!setup_.plan.list && !setup_.plan.procedure.raw) {
      tasks_.push_back({Step::TimeEmptyLoop, column});
    }
    tasks_.push_back({Step::Close, column});
  }
  tasks_.push_back({Step::Select});
}

bool Schedule::Process::note_run_of(const std::string& benchmark, std::size_t row) {
  return first_rows.try_emplace(analysis::family_of(benchmark), row).first->second != row;
}

Action Schedule::next() {
  std::size_t fewest_tasks = tasks_.size();
  std::size_t idle_steps = 0;
  while (!tasks_.empty() || !stages_.empty()) {
    if (tasks_.empty()) {
      tasks_.push_back({stages_.front()});
      stages_.pop_front();
    }
    idle_steps = tasks_.size() < fewest_tasks ? 0 : idle_steps + 1;
    fewest_tasks = std::min(fewest_tasks, tasks_.size());
    if (idle_steps > most_idle_steps) {
      throw model::InputError("the schedule cannot advance, which is a fault in twintick");
    }
    const Task task = tasks_.front();
    if (auto action = action_for(task)) {
      pending_ = std::move(*action);
      pending_.slot = static_cast<std::uint32_t>(task.column);
      pending_.column = static_cast<std::uint32_t>(
          setup_.columns[task.column].references_of.value_or(task.column));
      pending_.round = round_;
      pending_.stage = !round_      ? "listing"
                       : profiling_ ? "profiling"
                       : suspects_  ? "confirming"
                                    : "measuring";
      pending_.progress = static_cast<double>(std::max<std::uint64_t>(rows_done_, 1) - 1) /
                          static_cast<double>(rows_planned_);
      return pending_;
    }
    tasks_.pop_front();
    expand(task);
  }
  done_ = true;
  return {};
}

std::optional<Action> Schedule::action_for(const Task& task) {
  const auto& process = processes_[task.column];
  Action action;
  switch (task.step) {
    case Step::List:
      return launch(task.column, listing_program(setup_.columns[task.column].suites[task.row]));
    case Step::TimeEmptyLoop:
      action.kind = Action::Kind::Request;
      action.request.benchmark = protocol::empty_loop;
      action.request.procedure.samples = 3;
      // It has no state, so long calls would show nothing.
      action.request.procedure.calibration.emplace();
      action.timeout_seconds = min_launch_seconds;
      return process ? std::optional(action) : std::nullopt;
    case Step::Close:
      action.kind = Action::Kind::Close;
      return process ? std::optional(action) : std::nullopt;
    case Step::Prepare:
    case Step::Sample:
    case Step::Finish:
    case Step::Measure:
    case Step::Probe:
    case Step::Count:
    case Step::Profile:
      return action_for_entry(task);
    default:
      return std::nullopt;
  }
}

std::optional<Action> Schedule::action_for_entry(const Task& task) {
  const Entry& entry = ledger_.entry(task.row, task.column);
  if (!entry.live()) {
    return std::nullopt;
  }
  const auto& process = processes_[task.column];
  Action action;
  if (!process) {
    action = launch(task.column, entry.program);
  } else if (process->spoilt || process->program != entry.program) {
    action.kind = Action::Kind::Close;
  } else {
    action.kind = Action::Kind::Request;
    action.request = request_for(task);
    if (setup_.plan.timeout_seconds) {
      action.timeout_seconds = std::max(*setup_.plan.timeout_seconds - entry.round_seconds, 0.0);
    }
  }
  action.activity = entry.measurement.benchmark;
  return action;
}

Action Schedule::launch(std::size_t column, const Program& program) const {
  Action action;
  action.kind = Action::Kind::Launch;
  action.suite = program.suite;
  action.variant = program.variant;
  action.arguments = setup_.plan.arguments;
  action.activity = program.suite;
  action.profile = profiling_;
  action.extra_threads = round_ ? setup_.plan.procedure.own_threads : 0;
  for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
    if (const Entry& entry = ledger_.entry(row, column); entry.live() && entry.program == program) {
      action.extra_threads = std::max(action.extra_threads, entry.extra_threads);
    }
  }
  action.extra_threads = std::max(action.extra_threads, spare_threads(column, program));
  action.memory_mib = memory_cap_mib(action.extra_threads);
  if (setup_.plan.timeout_seconds) {
    action.timeout_seconds = std::max(*setup_.plan.timeout_seconds, min_launch_seconds);
  }
  return action;
}

protocol::Request Schedule::request_for(const Task& task) const {
  const Entry& entry = ledger_.entry(task.row, task.column);
  protocol::Request request;
  request.benchmark = entry.own_name;
  if (task.step == Step::Sample) {
    request.operation = Operation::Sample;
    request.turn = task.turn;
    share_layout(task.row, task.column, request);
  } else if (task.step == Step::Probe) {
    request.procedure = entry.probe.next_call();
    request.procedure.pin_cpu = setup_.plan.procedure.pin_cpu;
    request.procedure.params = setup_.plan.procedure.params;
    request.procedure.own_threads = setup_.plan.procedure.own_threads;
  } else if (task.step == Step::Count) {
    request.procedure = entry.allocation_count.next_call();
  } else if (task.step == Step::Profile) {
    request.procedure = profiling_procedure(entry);
  } else if (task.step == Step::Finish) {
    request.operation = Operation::Finish;
    request.iterations = entry.choices.checksum_iterations;
    for (std::size_t column = 0; column < setup_.columns.size(); ++column) {
      if (due(task.row, column)) {
        request.iterations = std::min(*request.iterations,
                                      ledger_.entry(task.row, column).choices.checksum_iterations);
      }
    }
  } else {
    request.operation = task.step == Step::Prepare ? Operation::Prepare : Operation::Measure;
    request.procedure = setup_.plan.procedure;
    request.procedure.allocations = false;
    request.procedure.profile = false;
    request.procedure.heap_padding = heap_padding_;
    if (suspects_ && !request.procedure.samples) {
      request.procedure.samples = (*suspects_)(task.row, task.column).samples;
    }
    if (entry.spanning) {
      request.procedure.span = entry.spanning->span;
    }
    if (entry.spanning || (round_ > 0U && !entry.measurement.rounds.empty())) {
      request.procedure.expected_ns = entry.expected_ns();
      request.procedure.calibration = entry.choices.calibration;
      add_turn_at_once(task.row, task.column, request);
    }
  }
  return request;
}

void Schedule::accept(Outcome outcome) {
  put_into_words(outcome, pending_.kind != Action::Kind::Launch);
  const Task task = tasks_.front();
  // Probes must not cost a run any of its rounds.
  const double seconds = task.step == Step::Probe ? 0 : outcome.seconds;
  seconds_ += seconds;
  if (round_ && pending_.kind != Action::Kind::Request) {
    process_seconds_[task.column] += seconds;
  }
  if (move_to_threads(task, outcome)) {
    processes_[task.column].reset();
    return;
  }
  if (pending_.kind == Action::Kind::Launch) {
    accept_launch(task, std::move(outcome));
    return;
  }
  if (pending_.kind == Action::Kind::Close || outcome.kind != Outcome::Kind::Ok) {
    processes_[task.column].reset();
  }
  // A task stays first in line until it finds nothing left to do.
  if (pending_.kind == Action::Kind::Close) {
    return;
  }
  note(outcome.reply.notes);
  if (task.step == Step::TimeEmptyLoop) {
    accept_empty_loop(task, outcome);
  } else if (task.step == Step::Probe) {
    accept_probe(task, outcome);
  } else if (task.step == Step::Count) {
    accept_count(task, outcome);
  } else if (task.step == Step::Profile) {
    accept_profile(task, std::move(outcome));
  } else {
    accept_reply(task, std::move(outcome));
  }
}

void Schedule::accept_launch(const Task& task, Outcome outcome) {
  const Program program{pending_.suite, pending_.variant};
  model::Target& target = results_.targets[task.column];
  Status status = Status::Ok;
  std::optional<std::uint32_t> module;
  if (outcome.kind == Outcome::Kind::Ok) {
    processes_[task.column] = Process{program, outcome.pinned_cpu, outcome.hello.peak_memory_bytes};
    note(outcome.hello.notes);
    if (target.environment.engine.empty()) {
      target.environment = outcome.hello.environment;
    }
    if (!follows_turns(task.column)) {
      note(
          {"A bundle that twintick 0.1.0 built makes a fresh call for each sample, which misjudges "
           "large working sets and seeded inputs; build it again."});
    }
    if (setup_.plan.memory_mib && !outcome.hello.peak_memory_bytes) {
      note({"--memory does not bind a bundle that an earlier twintick built; build it again."});
    }
    if (round_ && !profiling_) {
      module = add_module(target, setup_.columns[task.column], program, outcome);
    }
  } else if (outcome.kind == Outcome::Kind::Unavailable) {
    status = Status::Skipped;
  } else {
    status = Status::Error;
    outcome.message = outcome.kind == Outcome::Kind::TimedOut
                          ? text::format("timed out: it did not start in {} s",
                                         pending_.timeout_seconds.value_or(0))
                          : "at start: " + outcome.message;
  }

  if (task.step == Step::List) {
    listings_.push_back({task.column, setup_.columns[task.column].suites[task.row],
                         std::move(outcome.hello.benchmarks), status, outcome.message,
                         outcome.skip_reason});
    tasks_.pop_front();
    return;
  }
  if (profiling_) {
    return status == Status::Ok ? void() : accept_profile(task, std::move(outcome));
  }
  if (counting_) {
    return status == Status::Ok ? void() : accept_count(task, outcome);
  }
  // A start is that of all the program's rows. Trying again for each would cost a time-out each.
  for (std::size_t row = 0; row < ledger_.rows().size(); ++row) {
    if (Entry& entry = ledger_.entry(row, task.column); entry.live() && entry.program == program) {
      entry.measurement.module = module ? module : entry.measurement.module;
      entry.add_missing(outcome.missing_files, outcome.missing_variables);
      if (status != Status::Ok) {
        entry.end(status, outcome.message, outcome.skip_reason);
      }
    }
  }
}

void Schedule::accept_empty_loop(const Task& task, const Outcome& outcome) {
  auto& best_ns = results_.targets[task.column].environment.empty_loop_ns;
  for (const model::Sample& sample : outcome.reply.round.samples) {
    best_ns = std::min(best_ns.value_or(sample.ns_per_iteration()), sample.ns_per_iteration());
  }
  if (outcome.reply.done) {
    tasks_.pop_front();
  }
}

void Schedule::accept_reply(const Task& task, Outcome outcome) {
  Entry& entry = ledger_.entry(task.row, task.column);
  entry.round_seconds += outcome.seconds;
  entry.total_seconds += outcome.seconds;
  entry.add_missing(outcome.missing_files, outcome.missing_variables);
  auto& process = processes_[task.column];
  if (!process) {
    entry.end(
        Status::Error,
        outcome.kind == Outcome::Kind::TimedOut
            ? text::format("timed out after {} s: an endless loop, or it needs a longer --timeout",
                           setup_.plan.timeout_seconds.value_or(0))
            : outcome.message);
    return;
  }
  model::Round& round = outcome.reply.round;
  for (model::Sample& sample : round.samples) {
    sample.hidden = outcome.tab_hidden;
  }
  if (process->pinned_cpu) {
    round.pinned_cpu = process->pinned_cpu;
  }
  if (task.step == Step::Sample) {
    accept_turn(task, outcome.seconds, round);
  }
  round.warm_start = process->note_run_of(entry.measurement.benchmark, task.row);
  process->spoilt = outcome.reply.status == Status::Error || has_grown(*process, round);
  if (task.step != Step::Measure || outcome.reply.done) {
    tasks_.pop_front();
  }
  entry.absorb(std::move(outcome.reply), round_.value_or(0));
}

void Schedule::accept_turn(const Task& task, double seconds, model::Round& round) {
  if (!round.manual_time) {
    double latency_ns = seconds * 1e9;
    for (const model::Sample& sample : round.samples) {
      latency_ns -= sample.elapsed_ns;
    }
    std::optional<double>& least_ns = latencies_ns_[task.column];
    least_ns = std::max(std::min(least_ns.value_or(latency_ns), latency_ns), 0.0);
  }
  if (task.turn.rehearsal) {
    ledger_.entry(task.row, task.column).absorb_rehearsal(round);
  } else {
    round.lead_in = task.turn.lead_in;
  }
}

void Schedule::note(const std::vector<std::string>& notes) {
  for (const std::string& text : notes) {
    if (std::find(results_.notes.begin(), results_.notes.end(), text) == results_.notes.end()) {
      results_.notes.push_back(text);
    }
  }
}

model::Results Schedule::heading() const {
  model::Results results = results_;
  const auto is_hosts = [](const Column& column) { return !column.references_of; };
  results.targets.resize(static_cast<std::size_t>(std::ranges::count_if(setup_.columns, is_hosts)));
  return results;
}

model::Results Schedule::results() const {
  model::Results results = heading();
  results.interrupted = !done_;
  ledger_.write_to(results);
  fold_usual_columns(results);
  return results;
}

std::optional<model::Results> Schedule::take_new_rows() {
  if (new_rows_.empty()) {
    return std::nullopt;
  }
  model::Results results = heading();
  for (const std::size_t row : std::exchange(new_rows_, {})) {
    ledger_.write_to(results, row);
  }
  fold_usual_columns(results);
  return results;
}

std::vector<protocol::Listed> Schedule::listed() const {
  std::vector<protocol::Listed> all;
  for (const Listing& listing : listings_) {
    if (listing.column == 0) {
      all.insert(all.end(), listing.benchmarks.begin(), listing.benchmarks.end());
    }
  }
  return all;
}

std::vector<protocol::Listed> Schedule::selected() const {
  std::vector<protocol::Listed> chosen = listed();
  std::erase_if(chosen, std::not_fn(selector_with_references(setup_.plan, chosen)));
  return chosen;
}

}  // namespace twintick::schedule
