#include "core/search/bisection.h"

#include <doctest/doctest.h>

#include <functional>
#include <utility>

#include "model/concat.h"
#include "support/made_results.h"

namespace twintick::search {
namespace {

using Verdict = BisectionStep::Kind;
/// A commit's time, each time it is measured as the new side; zero if it does not build.
using History = std::function<double(std::size_t)>;

struct Searched {
  BisectionStep ending;
  int comparisons = 0;
};

Searched search_among(std::size_t count, const History& truth, const History& measured) {
  std::vector<Commit> commits;
  for (std::size_t commit = 0; commit < count; ++commit) {
    commits.push_back({model::concat("hash", commit), "subject"});
  }
  Bisection bisection(commits, {});
  for (int comparisons = 0;; ++comparisons) {
    REQUIRE(comparisons < 100);
    const BisectionStep step = bisection.next();
    if (step.kind != Verdict::Compare) {
      return {step, comparisons};
    }
    const double ns = measured(step.new_commit);
    if (ns == 0) {
      bisection.step_over();
      continue;
    }
    model::Results results = test::live_comparison();
    results.comparison.value().margin = step.plan.margin;
    test::add(results, "b", "old", test::steady(truth(step.old_commit), 40));
    test::add(results, "b", "new", test::steady(ns, 40));
    bisection.accept(results);
  }
}

Searched search_among(std::size_t count, const History& truth) {
  return search_among(count, truth, truth);
}

History slow_from(std::size_t culprit) {
  return [culprit](std::size_t commit) { return commit < culprit ? 100 : 110; };
}

TEST_CASE("a bisection finds the culprit wherever it is, in seven comparisons among 30 commits") {
  for (std::size_t culprit = 1; culprit <= 30; ++culprit) {
    const auto [ending, comparisons] = search_among(31, slow_from(culprit));
    CHECK(ending.kind == Verdict::Found);
    CHECK(ending.text == model::concat("hash", culprit, " subject"));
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
    CHECK(searched.ending.kind == Verdict::Found);
    CHECK(searched.ending.new_commit == culprit);
  }
}

TEST_CASE("commits that do not build are stepped over, and named if they hide the answer") {
  const auto with_gap = [](std::size_t culprit) {
    return [culprit](std::size_t commit) {
      return commit >= 14 && commit <= 16 ? 0 : slow_from(culprit)(commit);
    };
  };
  CHECK(search_among(31, with_gap(18)).ending.text == "hash18 subject");
  const BisectionStep hidden = search_among(31, with_gap(15)).ending;
  CHECK(hidden.kind == Verdict::Undecided);
  CHECK(hidden.old_commit == 13);
  CHECK(hidden.new_commit == 17);
}

TEST_CASE("a bisection blames no commit for a slow creep, or for ends that do not differ") {
  const History creep = [](std::size_t commit) { return 100.0 + static_cast<double>(commit); };
  CHECK(search_among(31, creep).ending.kind == Verdict::Undecided);
  const Searched alike =
      search_among(31, [](std::size_t commit) { return commit > 9 ? 103 : 100; });
  CHECK(alike.ending.kind == Verdict::Alike);
  CHECK(alike.comparisons == 1);
}

}  // namespace
}  // namespace twintick::search
