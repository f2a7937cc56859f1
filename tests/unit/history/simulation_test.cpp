#include "unit/history/project.h"

namespace twintick::test {
namespace {

using Kind = history::Finding::Kind;

struct Tally {
  std::size_t histories = 0;
  std::size_t steps_placed = 0;
  std::size_t false_steps = 0;
  std::size_t most_false_steps = 0;
  std::size_t drifts_found = 0;
  std::size_t false_drifts = 0;
  std::size_t points = 0;
  std::size_t points_covered = 0;
  std::size_t comparisons = 0;
  std::size_t rounds = 0;
};

/// 100 commits. One benchmark has two steps of 3%, one ten of 0.5%, one a step and that drift, and
/// one stays as it is.
void simulate(Tally& tally, double noise, double layout) {
  Project project(++tally.histories);
  project.benchmarks = {"steps", "drift", "both", "flat"};
  project.noise = noise;
  project.layout = layout;
  const std::size_t up = 1 + project.random() % 45;
  const std::size_t down = 55 + project.random() % 45;
  const std::size_t spacing = 1 + project.random() % 8;
  const std::size_t start = 1 + project.random() % (99 - 9 * spacing);
  const auto crept = [&](std::size_t commit) {
    const std::size_t steps = commit < start ? 0 : (commit - start) / spacing + 1;
    return std::pow(1.005, std::min<std::size_t>(steps, 10));
  };
  project.time = [&](const std::string& name, std::size_t commit) {
    const double stepped = commit >= up ? 1.03 : 1;
    if (name == "steps") {
      return commit >= down ? 1 : stepped;
    }
    return name == "flat" ? 1 : crept(commit) * (name == "both" ? stepped : 1);
  };
  project.measure(0, 99);
  const std::vector<std::set<std::size_t>> planted{{up, down}, {}, {up}, {}};
  const history::Account account = project.account();
  std::size_t false_steps = 0;
  for (std::size_t index = 0; index < planted.size(); ++index) {
    const history::Series& series = account.series.at(index);
    for (const auto& [before, at] : places_of(series, Kind::Step)) {
      ++(planted[index].contains(at) ? tally.steps_placed : false_steps);
    }
    const bool drifts = !places_of(series, Kind::Drift).empty();
    (index == 1 || index == 2 ? tally.drifts_found : tally.false_drifts) += drifts ? 1 : 0;
    for (const std::size_t commit : series.curve.timed) {
      const double truth = *project.side(index, commit).time_ns / *project.side(index, 0).time_ns;
      const auto [low, high] = *series.entries[commit].ratio->interval;
      tally.points += commit > 0 ? 1 : 0;
      tally.points_covered += commit > 0 && low <= truth && truth <= high ? 1 : 0;
    }
  }
  tally.false_steps += false_steps;
  tally.most_false_steps = std::max(tally.most_false_steps, false_steps);
  tally.comparisons += project.comparisons;
  tally.rounds += project.rounds;
}

Tally simulated(std::size_t histories, double noise, double layout) {
  Tally tally;
  while (tally.histories < histories) {
    simulate(tally, noise, layout);
  }
  return tally;
}

TEST_CASE("a history of 100 commits has its steps placed and its drift named") {
  const Tally tally = simulated(3, 0.005, 0.002);
  CHECK(tally.steps_placed == 3 * tally.histories);
  CHECK(tally.false_steps == 0);
  CHECK(tally.drifts_found == 2 * tally.histories);
  CHECK(tally.false_drifts == 0);
  CHECK(tally.points_covered >= 0.92 * tally.points);
  // Of what ten rounds of each commit would take.
  CHECK(tally.rounds < 0.5 * tally.histories * 99 * 4 * 10);
}

TEST_CASE("the rates of a history's findings" * doctest::skip()) {
  for (const double noise : {0.002, 0.005, 0.01, 0.02}) {
    const Tally t = simulated(100, noise, 0.002);
    MESSAGE("noise ", noise, ": steps placed ", t.steps_placed, " of ", 3 * t.histories, ", false ",
            t.false_steps, " (at most ", t.most_false_steps, "); drifts ", t.drifts_found, " of ",
            2 * t.histories, ", false ", t.false_drifts, "; intervals right ",
            100.0 * t.points_covered / t.points, "%; comparisons ", t.comparisons / t.histories,
            ", rounds ", t.rounds / t.histories);
  }
}

}  // namespace
}  // namespace twintick::test
