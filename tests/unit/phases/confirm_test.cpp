#include "core/analysis/analysis.h"
#include "core/analysis/gate.h"
#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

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
