#include <random>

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

TEST_CASE("a pair that scatters around the margin goes on until a look settles it, within 30 s") {
  const std::uint32_t usual = 10 + analysis::confirming_rounds(10, 1);
  // The fresh rounds take these times by turns, where the old side takes 10.
  const auto confirmed = [&](const std::vector<double>& fresh) {
    MockHost host;
    host.compare();
    host.cost_ns = [&](const Action& action) {
      const std::uint32_t round = action.round.value_or(0);
      if (action.column == 0 || action.request.benchmark != "b") {
        return 10.0;
      }
      // In screening its median is under the margin of 5%.
      return round < 10 ? 10.1 + 0.3 * (round % 3) : fresh[round % fresh.size()];
    };
    double seconds = 0;
    host.tamper = [&](const Action& action, Outcome& outcome) {
      seconds += outcome.seconds = action.kind == Action::Kind::Launch ? 0.1 : 0;
      outcome.reply.samples = action.round < usual ? 4 : 12;
    };
    const model::Results results = host.run();
    CHECK(find(results, "a", "new").rounds.size() == 10);
    CHECK(seconds < 30);
    for (const Action& action : host.actions) {
      if (action.kind == Action::Kind::Request && action.request.operation == Operation::Prepare) {
        CHECK(action.request.procedure.samples.value_or(0) == (action.round < usual ? 0 : 12));
      }
    }
    return std::pair(find(results, "b", "new").rounds.size(), analysis::analyse(results, 0).failed);
  };
  using Ending = std::pair<std::size_t, bool>;
  CHECK(confirmed({10.7}) == Ending(usual, true));
  CHECK(confirmed({10.2}) == Ending(usual, false));
  const auto [all, failed] = confirmed({10.7, 10.2});
  CHECK_FALSE(failed);
  CHECK(all >= 100);
  CHECK(confirmed({10.7, 10.7, 10.7, 10.2}) == Ending(usual + (all - usual) / 3, true));
  CHECK(confirmed({10.7, 10.7, 10.2}) == Ending(all, true));
}

TEST_CASE("with all its looks, the gate confirms a slowdown of just the margin under 5 in 100") {
  std::mt19937 random(3);
  const auto failures_at = [&](double slowdown, int runs) {
    int failures = 0;
    for (int run = 0; run < runs; ++run) {
      MockHost host;
      host.compare();
      host.benchmarks.resize(1);
      host.setup.plan.procedure.samples = 1;
      double luck = 0;
      host.cost_ns = [&](const Action& action) {
        if (action.kind == Action::Kind::Request && action.column == 1) {
          return 10 * slowdown + luck;
        }
        return 10.0;
      };
      host.tamper = [&](const Action& action, Outcome& outcome) {
        outcome.reply.samples = 1;
        if (action.kind == Action::Kind::Launch) {
          outcome.seconds = 0.1;
          luck = (static_cast<double>(random() % 2001) - 1000) / 1000;
        }
      };
      failures += analysis::analyse(host.run(), 0).failed ? 1 : 0;
    }
    return static_cast<double>(failures) / runs;
  };
  CHECK(failures_at(1.05, 150) <= analysis::gate_level);
  CHECK(failures_at(1.1, 30) >= 0.9);
}

TEST_CASE("each round of a comparison has its own link order, and a run only the build's") {
  for (const bool gate : {true, false}) {
    MockHost host;
    if (gate) {
      host.compare();
    }
    host.run();
    for (const Action& action : host.actions) {
      if (action.kind == Action::Kind::Launch) {
        CHECK(action.layout == (gate ? action.round : 0));
      }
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
