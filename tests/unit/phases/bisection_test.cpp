#include "core/search/bisection.h"

#include <doctest/doctest.h>

#include <functional>
#include <utility>

#include "model/concat.h"
#include "support/made_results.h"

namespace twintick::search {
namespace {

using Ending = model::BisectionEnding;
/// A commit's time, each time it is measured as the new side; zero if it does not build.
using History = std::function<double(std::size_t)>;
/// In place of a time.
constexpr double fails = -1;

struct Searched {
  Ending ending;
  int comparisons = 0;
};

void add_side(model::Results& results, const std::string& side, double ns) {
  if (ns < 0) {
    test::add_failure(results, "b", side, model::Status::Error, "timed out");
  } else {
    test::add(results, "b", side, test::steady(ns, 40));
  }
}

Searched search_among(std::size_t count, const History& truth, const History& measured) {
  std::vector<Commit> commits;
  for (std::size_t commit = 0; commit < count; ++commit) {
    commits.push_back({model::concat("hash", commit), "subject"});
  }
  Bisection bisection(commits, {});
  for (int comparisons = 0;; ++comparisons) {
    REQUIRE(comparisons < 100);
    const BisectionStep step = bisection.next();
    if (step.ending) {
      return {*step.ending, comparisons};
    }
    const double ns = measured(step.new_commit);
    if (ns == 0) {
      bisection.step_over();
      continue;
    }
    model::Results results = test::live_comparison();
    results.comparison.value().margin = step.plan.margin;
    add_side(results, "old", truth(step.old_commit));
    add_side(results, "new", ns);
    bisection.accept(results);
  }
}

Searched search_among(std::size_t count, const History& truth) {
  return search_among(count, truth, truth);
}

std::string hashes_of(const Ending& ending) {
  std::string hashes;
  for (const Commit& commit : ending.commits) {
    hashes += (hashes.empty() ? "" : " ") + commit.hash;
  }
  return hashes;
}

History slow_from(std::size_t culprit) {
  return [culprit](std::size_t commit) { return commit < culprit ? 100 : 110; };
}

TEST_CASE("a bisection finds the culprit wherever it is, in seven comparisons among 30 commits") {
  for (std::size_t culprit = 1; culprit <= 30; ++culprit) {
    const auto [ending, comparisons] = search_among(31, slow_from(culprit));
    CHECK(ending.outcome == Ending::Outcome::Found);
    CHECK(hashes_of(ending) == model::concat("hash", culprit));
    CHECK(comparisons <= 7);
  }
}

TEST_CASE("one comparison that goes wrong does not mislead a bisection") {
  for (const std::size_t culprit : {5U, 25U}) {
    const History truth = slow_from(culprit);
    bool fooled = false;
    const Searched searched = search_among(31, truth, [&](std::size_t commit) {
      return commit == 15 && !std::exchange(fooled, true) ? 210 - truth(commit) : truth(commit);
    });
    CHECK(fooled);
    CHECK(searched.ending.outcome == Ending::Outcome::Found);
    CHECK(hashes_of(searched.ending) == model::concat("hash", culprit));
  }
}

TEST_CASE("commits that do not build are stepped over, and named if they hide the answer") {
  const auto with_gap = [](std::size_t culprit) {
    return [culprit](std::size_t commit) {
      return commit >= 14 && commit <= 16 ? 0 : slow_from(culprit)(commit);
    };
  };
  CHECK(hashes_of(search_among(31, with_gap(18)).ending) == "hash18");
  const Ending hidden = search_among(31, with_gap(15)).ending;
  CHECK(hidden.outcome == Ending::Outcome::Undecided);
  CHECK(hashes_of(hidden) == "hash14 hash15 hash16 hash17");
}

TEST_CASE("a bisection blames no commit for a slow creep, or for ends that do not differ") {
  const History creep = [](std::size_t commit) { return 100.0 + static_cast<double>(commit); };
  CHECK(search_among(31, creep).ending.outcome == Ending::Outcome::Undecided);
  const Searched alike =
      search_among(31, [](std::size_t commit) { return commit > 9 ? 103 : 100; });
  CHECK(alike.ending.outcome == Ending::Outcome::Alike);
  CHECK(alike.comparisons == 1);
}

TEST_CASE("a bisection finds where a benchmark began to fail, whatever its time was before") {
  for (std::size_t culprit = 1; culprit <= 30; ++culprit) {
    const auto [ending, comparisons] = search_among(31, [culprit](std::size_t commit) {
      return commit < culprit ? 100.0 * static_cast<double>(commit + 1) : fails;
    });
    CHECK(ending.outcome == Ending::Outcome::Found);
    CHECK(ending.message == "The failure came with this commit:");
    CHECK(hashes_of(ending) == model::concat("hash", culprit));
    CHECK(comparisons <= 7);
  }
}

TEST_CASE("a bisection blames no commit for a failure that does not come again") {
  for (const std::size_t count : {2U, 31U}) {
    const History truth = [](std::size_t /*commit*/) { return 100; };
    bool failed = false;
    const Searched searched = search_among(count, truth, [&](std::size_t commit) {
      return std::exchange(failed, true) ? truth(commit) : fails;
    });
    CHECK(searched.ending.outcome == Ending::Outcome::Undecided);
    CHECK(searched.ending.commits.empty());
  }
}

TEST_CASE("ends are not called alike if a benchmark fails at both") {
  Bisection bisection({{"good", ""}, {"bad", ""}}, {});
  bisection.next();
  model::Results results = test::live_comparison();
  for (const char* side : {"old", "new"}) {
    test::add(results, "same", side, test::steady(100, 40));
    add_side(results, side, fails);
  }
  bisection.accept(results);
  CHECK(bisection.next().ending.value().outcome == Ending::Outcome::Undecided);
}

}  // namespace
}  // namespace twintick::search
