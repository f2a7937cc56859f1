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
