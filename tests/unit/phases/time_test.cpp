#include "unit/phases/mock_host.h"

using namespace twintick;
using namespace twintick::session;
using namespace twintick::session::test;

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

TEST_CASE("every forecast of a run's length is within a factor of two, from its first on") {
  struct Costs {
    std::size_t rows;
    double probe, first_warm_up, warm_up, turn;
  };
  // Quick rows with long probes, as many as to cut the rounds to six, and rows that stop early.
  for (const Costs costs :
       {Costs{8, 0.3, 0.1, 0.02, 0.002}, Costs{80, 0.3, 0.3, 0.1, 0.02}, Costs{8, 0, 2, 1, 0.5}}) {
    MockHost host;
    host.benchmarks.clear();
    for (std::size_t row = 0; row < costs.rows; ++row) {
      host.benchmarks.push_back(listed("row" + std::to_string(row)));
    }
    double seconds = 0;
    std::vector<double> forecasts;
    host.tamper = [&](const Action& action, Outcome& outcome) {
      if (action.progress > 0 && action.stage == "measuring") {
        forecasts.push_back(seconds / action.progress);
      }
      if (action.kind != Action::Kind::Request || !action.round) {
        return;
      }
      const double warm_up = action.round == 0U ? costs.first_warm_up : costs.warm_up;
      outcome.reply.batch_ns = 1e6;
      outcome.seconds = action.request.operation == Operation::Prepare ? warm_up : costs.turn;
      outcome.seconds = action.request.procedure.probe ? costs.probe : outcome.seconds;
      seconds += outcome.seconds;
    };
    host.run();
    REQUIRE_FALSE(forecasts.empty());
    CHECK(std::ranges::min(forecasts) > seconds / 2);
    CHECK(std::ranges::max(forecasts) < seconds * 2);
  }
}
