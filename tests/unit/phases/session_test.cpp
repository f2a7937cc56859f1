#include "model/input_error.h"
#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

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

TEST_CASE("a host's facts are put into words") {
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
  CHECK(after(typed, true).skip_reason == model::SkipReason::NoJspi);
  CHECK(after(typed, true).message ==
        "this engine has no JSPI; it needs Node 24, or a recent Chromium or Firefox");
}

TEST_CASE("an interrupted run keeps its samples") {
  MockHost host;
  // For each column a launch, the warm-up, one turn and four of rehearsal; then two turns.
  const model::Results results = host.run(2 * (7 + 2));
  CHECK(results.interrupted);
  REQUIRE(results.measurements.size() == 2);
  CHECK(results.measurements[0].rounds.at(0).samples.size() == 2);
}

TEST_CASE("a phase that cannot advance is an error") {
  const Setup setup = MockHost().setup;
  const auto spin = [](Run& run) -> Steps<> {
    for (;;) {
      co_await run.processes.close_all();
    }
  };
  Session session(setup, {{"spinning", spin}});
  CHECK_THROWS_WITH_AS(session.next(), "spinning cannot advance, which is a fault in twintick",
                       model::InputError);
}

TEST_CASE("the phases that a plan asks for follow each other") {
  MockHost host;
  host.compare();
  host.cost_ns = [](const Action& action) { return 10.0 + 5 * action.column; };
  host.setup.plan.procedure.allocations = true;
  host.setup.plan.procedure.profile = true;
  CHECK_FALSE(host.run().interrupted);
  std::vector<std::string> stages;
  for (const Action& action : host.actions) {
    if (stages.empty() || stages.back() != action.stage) {
      stages.push_back(action.stage);
    }
  }
  CHECK(stages == std::vector<std::string>{"measuring", "confirming", "counting", "profiling"});
}
