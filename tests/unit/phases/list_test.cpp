#include "model/input_error.h"
#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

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

TEST_CASE("a suite without rows is named, and fails the run only if it is selected") {
  MockHost host;
  host.setup.columns = {
      {"native", {{"good", {"native"}}, {"empty", {"native"}}, {"dies", {"native"}}}}};
  host.tamper = [](const Action& action, Outcome& outcome) {
    if (action.suite == "empty") {
      outcome.hello.benchmarks = {{.benchmark = {.name = protocol::empty_loop}, .hidden = true}};
    } else if (action.suite == "dies") {
      outcome = {.kind = Outcome::Kind::Crashed, .message = "gone"};
      outcome.missing_files = {"first", "x", "y", "*", "x", "z"};
    }
  };
  const std::string why = "at start: could not open y, x, z; gone";
  const model::Results all = host.run();
  CHECK(find(all, "dies:*", "native").message == why);
  REQUIRE(all.notes.size() == 1);
  CHECK(all.notes[0].starts_with("Suite empty registers no benchmark."));

  host.setup.plan.filter = "^a";
  const model::Results some = host.run();
  CHECK(some.benchmarks.size() == 1);
  CHECK(some.notes.at(1).ends_with("none is selected: " + why));
  host.setup.plan.filter = "^a|dies";
  CHECK(host.run().benchmarks.size() == 2);

  host.setup.columns = {{"native", {{"empty", {"native"}}}}};
  host.setup.plan.filter.reset();
  CHECK_THROWS_WITH(host.run(), doctest::Contains("Suite empty registers no benchmark"));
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

namespace {

protocol::Listed listed_in(const std::string& file, const std::string& name,
                           std::uint32_t pass = 0) {
  protocol::Listed row = listed(name);
  row.benchmark.family = "family";
  row.file = file;
  row.pass = pass;
  return row;
}

double ns_of(const model::Measurement& measurement) {
  return measurement.rounds.at(0).samples.at(0).ns_per_iteration();
}

}  // namespace

TEST_CASE("rows of one name from Google Benchmark are told apart, however they were linked") {
  MockHost host;
  host.compare();
  host.benchmarks = {listed_in("x.cpp", "a"), listed_in("x.cpp", "a"), listed_in("x.cpp", "a #2")};
  host.cost_ns = [](const Action& action) { return 10.0 + action.request.namesake; };
  host.tamper = [](const Action& action, Outcome& outcome) {
    if (auto& rows = outcome.hello.benchmarks; action.column == 1) {
      rows.insert(rows.begin(), listed_in("w.cpp", "a"));
    }
  };
  const model::Results results = host.run();
  REQUIRE(results.benchmarks.size() == 4);
  CHECK(results.benchmarks[1].family == "x.cpp:family #2");
  CHECK(ns_of(find(results, "x.cpp:a", "old")) == 10);
  CHECK(ns_of(find(results, "x.cpp:a #2", "old")) == 11);
  CHECK(ns_of(find(results, "w.cpp:a", "new")) == 10);
  CHECK(ns_of(find(results, "x.cpp:a", "new")) == 11);
  CHECK(ns_of(find(results, "x.cpp:a #2", "new")) == 12);
  CHECK(ns_of(find(results, "a #2", "new")) == 10);
}

TEST_CASE("a main's later passes are listed until it ends, and a failure on the way is noted") {
  MockHost host;
  host.benchmarks = {listed_in("x.cpp", "a")};
  host.cost_ns = [](const Action& action) { return 10.0 + action.request.pass; };
  std::uint32_t passes = 3;
  int status = 0;
  host.tamper = [&](const Action& action, Outcome& outcome) {
    outcome.hello.may_have_passes = true;
    outcome.reply.benchmarks = {listed_in("x.cpp", "a", action.request.pass)};
    if (action.request.pass >= passes) {
      outcome = {.kind = Outcome::Kind::Crashed,
                 .crash = {.cause = Crash::Cause::Exit, .status = status}};
    }
  };
  const model::Results results = host.run();
  CHECK(results.benchmarks.size() == 3);
  CHECK(ns_of(find(results, "a #3", "node")) == 12);
  CHECK(results.notes.empty());
  status = 3;
  CHECK(host.run().notes.at(0).ends_with("are missing, if there are any: called exit(3)"));
  passes = 5000;
  CHECK_THROWS_AS(host.run(), model::InputError);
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
