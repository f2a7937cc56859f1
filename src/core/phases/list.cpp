#include <algorithm>
#include <iterator>

#include "core/phases/phases.h"
#include "core/phases/printed_rows.h"
#include "core/phases/row_names.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::phases {
namespace {

using session::Outcome;

constexpr std::size_t most_rows_explained_unasked = 10;
/// Beyond this, `main` is taken to run its benchmarks for ever.
constexpr std::uint32_t most_passes = 1000;

/// Any build can list a suite.
session::Program listing_program(const session::Suite& suite) {
  const std::string variant = variant_for(suite, "plain");
  return {suite.name, variant.empty() ? suite.variants.at(0) : variant};
}

bool move_to_threads(Run& run, session::Suite& suite, const Outcome& outcome) {
  if (!run.processes.needs_threads(outcome, suite, listing_program(suite).variant)) {
    return false;
  }
  std::erase(suite.variants, "plain");
  run.note(text::format("Suite {} starts threads, so under wasm it runs in the threads variant.",
                        suite.name));
  return true;
}

Steps<> list_suite(Run& run, std::size_t column, session::Suite& suite) {
  if (suite.variants.empty()) {
    run.listings.push_back({column, suite, {}, model::Status::Error, suite.failures.at(0).message});
    co_return;
  }
  run.progress.activity = suite.name;
  const session::Program program = listing_program(suite);
  std::optional<Outcome> launched = co_await run.processes.ready(column, program);
  Outcome& outcome = launched.value();
  const Outcome invoked = co_await list_printed(run, column, program, outcome.hello.benchmarks);
  if (move_to_threads(run, suite, outcome) || move_to_threads(run, suite, invoked)) {
    co_await list_suite(run, column, suite);
    co_return;
  }
  run.listings.push_back({column, suite, std::move(outcome.hello.benchmarks), outcome.status(),
                          outcome.message, outcome.skip_reason});
}

bool has_ended_well(const Outcome& outcome) {
  using Cause = session::Crash::Cause;
  const session::Crash& crash = outcome.crash;
  return crash.cause == Cause::MainReturned || (crash.cause == Cause::Exit && crash.status == 0);
}

/// Ends the column's process, after listing what else its `main` runs on the way.
Steps<> end_listing(Run& run, std::size_t column) {
  const session::Process* const process = run.processes.of(column);
  if (process == nullptr || !process->may_have_passes) {
    co_await run.processes.close(column);
    co_return;
  }
  session::Column& own = run.setup.columns[column];
  session::Suite& suite =
      *std::ranges::find(own.suites, process->program.suite, &session::Suite::name);
  const auto listing = std::ranges::find_if(run.listings, [&](const session::Listing& each) {
    return each.column == column && each.suite.name == suite.name;
  });
  Outcome outcome;
  for (std::uint32_t pass = 1; outcome.kind == Outcome::Kind::Ok; ++pass) {
    if (pass > most_passes) {
      throw model::InputError(text::format(
          "the main of suite {} calls RunSpecifiedBenchmarks over {} times; call it less often",
          suite.name, most_passes));
    }
    const protocol::Request request{.operation = protocol::Operation::List, .pass = pass};
    outcome = co_await run.processes.ask(column, request, run.processes.launch_seconds());
    std::ranges::move(outcome.reply.benchmarks, std::back_inserter(listing->benchmarks));
  }
  if (move_to_threads(run, suite, outcome)) {
    run.listings.erase(listing);
    co_await list_suite(run, column, suite);
    co_await end_listing(run, column);
  } else if (!has_ended_well(outcome)) {
    run.note(
        text::format("The main of suite {} on {} failed after RunSpecifiedBenchmarks, so rows that "
                     "it runs later are missing, if there are any: {}",
                     suite.name, own.name, outcome.message));
  }
}

Steps<> time_empty_loop(Run& run, std::size_t column) {
  protocol::Request request{.benchmark = protocol::empty_loop, .procedure = {.samples = 3}};
  // It has no state, so long calls would show nothing.
  request.procedure.calibration.emplace();
  auto& best_ns = run.results.targets[column].environment.empty_loop_ns;
  const auto has_loop = [&] {
    const session::Process* const process = run.processes.of(column);
    return process != nullptr && !process->is_program;
  };
  for (bool done = false; !done && has_loop();) {
    const Outcome outcome =
        co_await run.processes.ask(column, request, session::min_launch_seconds);
    for (const model::Sample& sample : outcome.reply.round.samples) {
      best_ns = std::min(best_ns.value_or(sample.ns_per_iteration()), sample.ns_per_iteration());
    }
    done = outcome.reply.done;
  }
}

}  // namespace

Steps<> list(Run& run) {
  for (std::size_t column = 0; column < run.columns(); ++column) {
    session::Column& own = run.setup.columns[column];
    for (std::size_t suite = 0; suite < own.suites.size() && !own.references_of; ++suite) {
      if (!own.suites[suite].variants.empty()) {
        co_await end_listing(run, column);
      }
      co_await list_suite(run, column, own.suites[suite]);
    }
  }
  run.progress.activity.clear();
  const model::Plan& plan = run.plan();
  // A browser's first request waits until it has settled, so the last one started goes first.
  for (std::size_t column = run.columns(); column-- > 0;) {
    if (!plan.list && !plan.procedure.raw) {
      co_await time_empty_loop(run, column);
    }
    co_await end_listing(run, column);
  }
  share_printed_rows(run.listings);
  name_rows(run.listings);
  run.ledger = session::Ledger(run.setup, run.listings);
  for (const std::string& remark : remarks_on_suites(run.listings, run.ledger.rows())) {
    run.note(remark);
  }
  if (plan.procedure.profile && !plan.list && !plan.filter &&
      run.rows() > most_rows_explained_unasked) {
    throw model::InputError(text::format(
        "explain takes seconds for each of these {} benchmarks; choose with --filter, which "
        "twintick run --list helps with",
        run.rows()));
  }
}

}  // namespace twintick::phases
