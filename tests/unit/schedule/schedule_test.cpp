#include "core/schedule/schedule.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/analysis/analysis.h"
#include "core/analysis/gate.h"
#include "model/input_error.h"

using namespace twintick;
using namespace twintick::schedule;
using model::Status;
using protocol::Operation;

namespace {

protocol::Listed listed(const std::string& name, const std::string& variant = "plain") {
  protocol::Listed entry;
  entry.benchmark.name = name;
  entry.variant = variant;
  return entry;
}

/// Stands in for processes: every benchmark costs `cost_ns`, and `tamper` may change any outcome.
struct MockHost {
  Setup setup;
  std::vector<protocol::Listed> benchmarks{listed("a"), listed("b")};
  std::function<double(const Action&)> cost_ns = [](const Action&) { return 10.0; };
  std::function<void(const Action&, Outcome&)> tamper = [](const Action&, Outcome&) {};
  /// The actions of the rounds.
  std::vector<Action> actions;

  MockHost() {
    setup.columns = {{"native", {{"suite", {"native"}}}}, {"node", {{"suite", {"plain"}}}}};
    setup.lockstep = true;
    setup.plan.timeout_seconds = 60;
  }

  Outcome perform(const Action& action) {
    Outcome outcome;
    outcome.hello.benchmarks = benchmarks;
    const Operation operation = action.request.operation;
    if (operation == Operation::Sample || operation == Operation::Measure) {
      outcome.reply.round.samples.push_back({1000, 1000 * cost_ns(action), {}, 0, false});
    }
    outcome.reply.done = operation == Operation::Finish || operation == Operation::Measure;
    outcome.reply.iterations = 1000;
    outcome.reply.samples = 4;
    tamper(action, outcome);
    return outcome;
  }

  model::Results run(std::size_t max_actions = 1'000'000) {
    Schedule schedule(setup);
    std::set<std::uint32_t> alive;
    for (Action action = schedule.next();
         action.kind != Action::Kind::Done && actions.size() < max_actions;
         action = schedule.next()) {
      REQUIRE(alive.contains(action.column) == (action.kind != Action::Kind::Launch));
      const Outcome outcome = perform(action);
      alive.insert(action.column);
      if (action.kind == Action::Kind::Close || outcome.kind != Outcome::Kind::Ok) {
        alive.erase(action.column);
      }
      if (action.round) {
        actions.push_back(action);
      }
      schedule.accept(outcome);
    }
    CHECK((alive.empty() || actions.size() == max_actions));
    return schedule.results();
  }

  void compare() {
    setup.columns = {{"old", {{"one", {"native"}}}}, {"new", {{"other", {"native"}}}}};
    setup.sides = {{"native", "old", "new"}};
  }
};

const model::Measurement& find(const model::Results& results, const std::string& benchmark,
                               const std::string& target) {
  const auto found = std::find_if(
      results.measurements.begin(), results.measurements.end(),
      [&](const auto& each) { return each.benchmark == benchmark && each.target == target; });
  REQUIRE((found != results.measurements.end()));
  return *found;
}

bool is_sample(const Action& action) {
  return action.kind == Action::Kind::Request && action.request.operation == Operation::Sample;
}

}  // namespace

TEST_CASE("a name that two suites have is SUITE:NAME in the results, and as it was in requests") {
  MockHost host;
  host.setup.columns = {{"native", {{"one", {"native"}}, {"two", {"native"}}}},
                        {"node", {{"one", {"plain"}}}}};
  host.setup.plan.filter = "^a$";
  const model::Results results = host.run();
  REQUIRE(results.benchmarks.size() == 2);
  CHECK(results.benchmarks[1].name == "two:a");
  CHECK(results.benchmarks[1].suite == "two");
  CHECK(find(results, "one:a", "node").status == Status::Ok);
  CHECK(find(results, "two:a", "native").status == Status::Ok);
  CHECK(find(results, "two:a", "node").status == Status::Skipped);
  CHECK(std::ranges::all_of(host.actions, [](const Action& action) {
    return !is_sample(action) || action.request.benchmark == "a";
  }));
}

TEST_CASE("a failed build is the error of the cells that need it, and of no others") {
  MockHost host;
  host.benchmarks = {listed("a"), listed("b", "threads")};
  const Suite nowhere{"three", {}, {{"plain", "never"}}};
  host.setup.columns = {{"native", {{"one", {"native"}}, {"two", {"native"}}}},
                        {"node",
                         {{"one", {"plain"}, {{"threads", "no futex"}}},
                          {"two", {}, {{"plain", "no x86"}}},
                          nowhere}}};
  const model::Results results = host.run();
  CHECK(find(results, "one:a", "node").status == Status::Ok);
  CHECK(find(results, "one:b", "node").message == "no futex");
  CHECK(find(results, "two:a", "node").message == "no x86");
  CHECK(find(results, "two:a", "node").status == Status::Error);
  CHECK(find(results, "two:a", "native").status == Status::Ok);
  CHECK(find(results, "three:*", "node").message == "never");
}

TEST_CASE("of the rows that share a function, only the first in a process starts cold") {
  MockHost host;
  host.benchmarks = {listed("sort/8"), listed("sort/64"), listed("find/8")};
  const model::Results results = host.run();
  for (std::size_t round = 0; round < 10; ++round) {
    const auto warm = [&](const char* name) {
      return find(results, name, "node").rounds.at(round).warm_start;
    };
    CHECK(warm("sort/8") != warm("sort/64"));
    CHECK_FALSE(warm("find/8"));
  }
}

TEST_CASE("targets take one sample each in turn, in shuffled order") {
  MockHost host;
  const model::Results results = host.run();
  std::erase_if(host.actions, std::not_fn(is_sample));
  REQUIRE(host.actions.size() == 10 * 2 * 4 * 2);
  std::set<std::uint32_t> leaders;
  std::set<std::string> first_benchmarks;
  for (std::size_t turn = 0; turn < host.actions.size(); turn += 2) {
    CHECK(host.actions[turn].column != host.actions[turn + 1].column);
    CHECK(host.actions[turn].request.benchmark == host.actions[turn + 1].request.benchmark);
    leaders.insert(host.actions[turn].column);
    first_benchmarks.insert(host.actions[turn / 16 * 16].request.benchmark);
  }
  CHECK(leaders.size() == 2);
  CHECK(first_benchmarks.size() == 2);
  CHECK(find(results, "a", "node").rounds.size() == 10);
  CHECK_FALSE(results.interrupted);
}

TEST_CASE("every round of every variant is a fresh process") {
  MockHost host;
  host.benchmarks.push_back(listed("c", "threads"));
  host.benchmarks.back().extra_threads = 3;
  host.setup.columns[1].suites[0].variants.emplace_back("threads");
  host.run();
  std::map<std::string, int> launches;
  for (const Action& action : host.actions) {
    if (action.kind == Action::Kind::Launch && action.column == 1) {
      ++launches[action.variant];
      CHECK(action.extra_threads == (action.variant == "threads" ? 3 : 0));
    }
  }
  CHECK(launches == std::map<std::string, int>{{"plain", 10}, {"threads", 10}});
}

TEST_CASE("all targets take as many samples as the slowest affords") {
  MockHost host;
  host.tamper = [](const Action& action, Outcome& outcome) {
    outcome.reply.samples = 2 + action.column * 9;
  };
  CHECK(find(host.run(), "a", "node").rounds[0].samples.size() == 2);
}

TEST_CASE("slow turns end at six samples, unless a count was asked for") {
  MockHost host;
  host.tamper = [](const Action&, Outcome& outcome) {
    outcome.reply.samples = 24;
    outcome.seconds = 0.01;
  };
  CHECK(find(host.run(), "a", "node").rounds[1].samples.size() == 6);
  host.setup.plan.procedure.samples = 24;
  CHECK(find(host.run(), "a", "node").rounds[0].samples.size() == 24);
}

TEST_CASE("a crash or a hang costs one cell, and is not tried again") {
  for (const auto kind : {Outcome::Kind::Crashed, Outcome::Kind::TimedOut}) {
    MockHost host;
    int failures = 0;
    host.tamper = [&](const Action& action, Outcome& outcome) {
      if (is_sample(action) && action.column == 1 && action.request.benchmark == "a") {
        outcome.kind = kind;
        outcome.message = "segmentation fault";
        ++failures;
      }
    };
    const model::Results results = host.run();
    CHECK(failures == 1);
    CHECK(find(results, "a", "node").status == Status::Error);
    CHECK(
        find(results, "a", "node")
            .message.starts_with(kind == Outcome::Kind::Crashed ? "segm" : "timed out after 60 s"));
    CHECK(find(results, "a", "native").rounds.size() == 10);
    CHECK(find(results, "b", "node").rounds.size() == 10);
  }
}

TEST_CASE("a host's facts are put into words, and the words of an old bundle into facts") {
  const auto after = [](const Outcome& sent, bool at_launch) {
    MockHost host;
    host.tamper = [&](const Action& action, Outcome& outcome) {
      outcome = action.column == 1 && (at_launch || is_sample(action)) ? sent : outcome;
    };
    return find(host.run(), "a", "node");
  };
  Outcome crashed{.kind = Outcome::Kind::Crashed};
  crashed.crash = {.cause = Crash::Cause::Exit, .status = 3, .last_output = "one\n  two \n\n"};
  CHECK(after(crashed, false).message == "called exit(3)");
  CHECK(after(crashed, true).message == "at start: exited with status 3: two");
  crashed.crash = {.cause = Crash::Cause::Signal, .detail = "SIGABRT", .last_output = "why"};
  CHECK(after(crashed, false).message == "aborted (SIGABRT): why");

  const Outcome typed{.kind = Outcome::Kind::Unavailable, .skip_reason = model::SkipReason::NoJspi};
  const Outcome worded{
      .kind = Outcome::Kind::Unavailable,
      .message = "this engine has no JSPI; it needs Node 24, or a recent Chromium or Firefox"};
  CHECK(after(worded, true).skip_reason == model::SkipReason::NoJspi);
  CHECK((after(typed, true) == after(worded, true)));
}

TEST_CASE("a target that cannot start gives error rows; one that lacks a variant, skips") {
  MockHost host;
  host.tamper = [](const Action& action, Outcome& outcome) {
    outcome =
        action.column == 1 ? Outcome{.kind = Outcome::Kind::Crashed, .message = "gone"} : outcome;
  };
  CHECK(find(host.run(), "b", "node").message == "at start: gone");

  MockHost lacking;
  lacking.benchmarks[0].variant = "jspi";
  const model::Results results = lacking.run();
  CHECK(find(results, "a", "node").status == Status::Skipped);
  CHECK(find(results, "a", "native").status == Status::Ok);
}

TEST_CASE("a duplicate name is an error row") {
  MockHost host;
  host.benchmarks.push_back(listed("a"));
  const model::Results results = host.run();
  CHECK(find(results, "a", "native").message.starts_with("duplicate name"));
  CHECK(find(results, "b", "native").status == Status::Ok);
}

TEST_CASE("sweeps need --all or a filter, and a filter must match") {
  MockHost host;
  host.benchmarks[1].sweep = true;
  CHECK(host.run().benchmarks.size() == 1);
  host.setup.plan.filter = "^b";
  CHECK(host.run().benchmarks.at(0).name == "b");
  host.setup.plan.filter = "nothing";
  CHECK_THROWS_AS(host.run(), model::InputError);
}

TEST_CASE("an interrupted run keeps its samples") {
  MockHost host;
  const model::Results results = host.run(8);
  CHECK(results.interrupted);
  REQUIRE(results.measurements.size() == 2);
  CHECK(results.measurements[0].rounds.at(0).samples.size() == 2);
}

TEST_CASE("a slow benchmark gets fewer rounds, unless they were asked for") {
  MockHost host;
  host.tamper = [](const Action& action, Outcome& outcome) {
    outcome.seconds = action.request.benchmark == "a" ? 2 : 0;
  };
  model::Results results = host.run();
  CHECK(find(results, "a", "node").rounds.size() == 2);
  CHECK(find(results, "b", "node").rounds.size() == 10);
  host.setup.plan.rounds = 7;
  CHECK(find(host.run(), "a", "node").rounds.size() == 7);
}

TEST_CASE("a long run takes the rounds that fit, but six at least, and the gate all") {
  const auto rounds_at = [](double launch_seconds, bool gate) {
    MockHost host;
    if (gate) {
      host.compare();
    }
    host.tamper = [&](const Action& action, Outcome& outcome) {
      outcome.seconds = action.kind == Action::Kind::Launch && action.round ? launch_seconds : 0;
    };
    return host.run().measurements.at(0).rounds.size();
  };
  CHECK(rounds_at(6, false) == 10);
  CHECK(rounds_at(8, false) == 8);
  CHECK(rounds_at(100, false) == 6);
  CHECK(rounds_at(100, true) == 10);
}

TEST_CASE("the gate gives fresh rounds to suspects alone") {
  MockHost host;
  host.compare();
  host.cost_ns = [](const Action& action) {
    return action.column == 1 && action.request.benchmark == "b" ? 13.0 : 10.0;
  };
  const model::Results results = host.run();
  CHECK(results.comparison.value().screening_rounds == 10);
  CHECK(find(results, "a", "new").rounds.size() == 10);
  const std::uint32_t rounds = 10 + analysis::confirming_rounds(10, 1);
  CHECK(rounds >= 30);
  CHECK(find(results, "b", "new").rounds.size() == rounds);
  CHECK(find(results, "b", "old").rounds.back().index == rounds - 1);
}

TEST_CASE("a pair that scatters around the margin gets more rounds and samples, within 30 s") {
  MockHost host;
  host.compare();
  host.cost_ns = [](const Action& action) {
    const bool slower = action.column == 1 && action.request.benchmark == "b";
    // In screening its median is under the margin of 5%.
    return !slower ? 10 : action.round < 10U ? 10.1 + 0.3 * (*action.round % 3) : 10.7;
  };
  double seconds = 0;
  host.tamper = [&](const Action& action, Outcome& outcome) {
    seconds += outcome.seconds = action.kind == Action::Kind::Launch ? 0.2 : 0;
    outcome.reply.samples = action.round < 10U ? 4 : 12;
  };
  const model::Results results = host.run();
  CHECK(find(results, "a", "new").rounds.size() == 10);
  CHECK(find(results, "b", "new").rounds.size() == 52);
  CHECK(seconds < 30);
  CHECK(analysis::analyse(results, 0).changes.at(0).verdict == analysis::Verdict::Regressed);
  for (const Action& action : host.actions) {
    if (action.kind == Action::Kind::Request && action.request.operation == Operation::Prepare) {
      CHECK(action.request.procedure.samples.value_or(0) == (action.round < 10U ? 0 : 12));
    }
  }
}

TEST_CASE("the heap is padded anew in each round of a comparison, alike on both sides") {
  MockHost host;
  host.compare();
  host.run();
  std::set<std::pair<std::uint32_t, std::uint32_t>> by_round;
  std::set<std::uint32_t> paddings;
  for (const Action& action : host.actions) {
    if (action.kind == Action::Kind::Request && action.request.operation == Operation::Prepare) {
      by_round.emplace(action.round.value(), action.request.procedure.heap_padding);
      paddings.insert(action.request.procedure.heap_padding);
    }
  }
  CHECK(by_round.size() == 10);
  CHECK(paddings.size() >= 8);
}

TEST_CASE("a benchmark that one side lacks is marked, and run once on the other") {
  MockHost host;
  host.compare();
  host.tamper = [](const Action& action, Outcome& outcome) {
    outcome.hello.benchmarks.resize(action.column == 0 ? 1 : 2);
  };
  const model::Results results = host.run();
  CHECK(find(results, "b", "old").skip_reason == model::SkipReason::NotRegistered);
  CHECK(find(results, "b", "new").rounds.size() == 1);
}
