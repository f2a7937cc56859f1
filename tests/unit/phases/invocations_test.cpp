#include "unit/phases/mock_host.h"

namespace twintick::session::test {
namespace {

/// Its processes are programs, whose second invocation in one process takes half the time.
struct ProgramHost : MockHost {
  std::vector<PrintedTime> printed;
  /// The column of each invocation, and how many its process had made before.
  std::vector<std::pair<std::uint32_t, int>> invocations;
  std::map<std::uint32_t, int> made;

  explicit ProgramHost(model::RowKind kind) {
    benchmarks = {{.benchmark = {.name = "p", .kind = kind}}};
    tamper = [this](const Action& action, Outcome& outcome) {
      outcome.seconds = 0.1;
      outcome.reply.round.samples.clear();
      if (action.kind == Action::Kind::Launch) {
        made[action.column] = 0;
      } else if (action.kind == Action::Kind::Request) {
        CHECK(action.program_row == "p");
        invocations.emplace_back(action.column, made[action.column]++);
        outcome.reply.round.samples = {{1, 1e8 / made[action.column]}};
        outcome.printed = printed;
      }
    };
  }
};

TEST_CASE("each sample of a program is a fresh process, and the columns take turns") {
  ProgramHost host(model::RowKind::Program);
  host.setup.plan.rounds = 3;
  host.setup.plan.procedure.samples = 2;
  const model::Results results = host.run();
  // One for each column fills the caches.
  constexpr std::size_t timed_end = 2 + 3 * 2 * 2;
  for (std::size_t at = 0; at < timed_end; at += 2) {
    CHECK(host.invocations[at].first != host.invocations[at + 1].first);
    CHECK(host.invocations[at].second + host.invocations[at + 1].second == 0);
  }
  for (const model::Measurement& measurement : results.measurements) {
    REQUIRE(measurement.rounds.size() == 3);
    CHECK(measurement.rounds[2].samples == std::vector<model::Sample>(2, {1, 1e8}));
  }
  CHECK(results.measurements.at(0).over_optimised == std::nullopt);
  CHECK(results.measurements.at(1).over_optimised == 2.0);
}

TEST_CASE("the rows that a program prints share its invocations") {
  ProgramHost host(model::RowKind::Printed);
  host.setup.columns.pop_back();
  host.printed = {{"a", 10}, {"b", 20}, {"c", 30}};
  host.setup.plan.rounds = 3;
  host.setup.plan.procedure.samples = 2;
  const model::Results results = host.run();
  CHECK(host.invocations.size() == 1 + 3 * 2);
  REQUIRE(results.measurements.size() == 3);
  CHECK(results.measurements[1].benchmark == "p/b");
  CHECK(results.measurements[1].rounds.at(2).samples == std::vector<model::Sample>(2, {1, 20}));
}

}  // namespace
}  // namespace twintick::session::test
