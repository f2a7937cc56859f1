#include "core/analysis/verdicts.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>

#include "core/analysis/gate.h"
#include "model/concat.h"
#include "support/made_results.h"

namespace twintick::analysis {
namespace {

using model::Results;
using model::Status;

/// The new side's time in ten screening rounds, then in each fresh one; the old side takes 100.
void add_pair(Results& results, const std::string& name, double screening,
              const std::vector<double>& fresh = {}) {
  std::vector<double> times(10, screening);
  times.insert(times.end(), fresh.begin(), fresh.end());
  test::add(results, name, "old", test::steady(100, times.size()));
  test::add(results, name, "new", test::rounds_at(times));
}

std::vector<double> slow_in(std::size_t slow, std::size_t rounds) {
  std::vector<double> times(slow, 120);
  times.resize(rounds, 100);
  return times;
}

Change only_change(double screening, const std::vector<double>& fresh = {}) {
  Results results = test::live_comparison();
  add_pair(results, "b", screening, fresh);
  const Analysis analysis = analyse(results, 0);
  CHECK(analysis.failed == (analysis.changes.at(0).verdict == Verdict::Regressed));
  return analysis.changes.at(0);
}

Verdict across_runs(std::vector<model::Round> before, std::vector<model::Round> after) {
  Results results = test::live_comparison();
  results.targets[1].pairing = "another";
  test::add(results, "b", "old", std::move(before));
  test::add(results, "b", "new", std::move(after));
  return analyse(results, 0).changes.at(0).verdict;
}

void set_checksum(model::Measurement& measurement, char digit, std::uint64_t iterations = 16) {
  for (model::Round& round : measurement.rounds) {
    round.checksum = std::string(16, digit);
    round.checksum_iterations = iterations;
  }
}

TEST_CASE("what screening does not suspect is cleared by its interval") {
  CHECK(only_change(102).verdict == Verdict::Unchanged);
  CHECK(only_change(90).verdict == Verdict::Improved);
}

TEST_CASE("only fresh rounds confirm a suspect, and they give its ratio") {
  CHECK(only_change(200).verdict == Verdict::Inconclusive);
  CHECK(only_change(200, slow_in(0, 20)).verdict == Verdict::Unchanged);
  CHECK(only_change(200, slow_in(14, 20)).verdict == Verdict::Inconclusive);
  const Change change = only_change(200, slow_in(15, 20));
  CHECK(change.verdict == Verdict::Regressed);
  CHECK(change.ratio.value().value == 1.2);
  CHECK(change.new_ns == 120.0);
}

TEST_CASE("a cost that falls on one batch in ten is judged by the mean") {
  const auto stalling = [](std::size_t rounds) {
    std::vector<model::Round> stalled = test::steady(100, rounds);
    for (model::Round& round : stalled) {
      round.samples[round.index % 10].elapsed_ns *= 11;
    }
    return stalled;
  };
  Results results = test::live_comparison();
  test::add(results, "worse", "old", test::steady(100, 33));
  test::add(results, "worse", "new", stalling(33));
  test::add(results, "better", "old", stalling(10));
  test::add(results, "better", "new", test::steady(100));

  const Analysis analysis = analyse(results, 0);
  CHECK(analysis.changes.at(0).verdict == Verdict::Regressed);
  CHECK(analysis.changes.at(0).ratio.value().value == 2);
  CHECK(analysis.changes.at(0).new_ns == 200.0);
  CHECK(analysis.changes.at(0).warnings == std::vector{Warning::TwoModes});
  CHECK(analysis.changes.at(1).verdict == Verdict::Improved);
  CHECK(across_runs(test::steady(100), stalling(10)) == Verdict::Inconclusive);
}

TEST_CASE("an interrupted run confirms nothing") {
  Results results = test::live_comparison();
  add_pair(results, "b", 200, slow_in(8, 8));
  results.interrupted = true;
  CHECK(analyse(results, 0).changes.at(0).verdict == Verdict::Inconclusive);
}

TEST_CASE("more suspects need more evidence, and get more rounds to give it") {
  Results results = test::live_comparison();
  for (const char* name : {"a", "b", "c"}) {
    add_pair(results, name, 120, slow_in(15, 20));
  }
  CHECK_FALSE(analyse(results, 0).failed);
  CHECK(confirming_rounds(10, 1) == 23);
  CHECK(confirming_rounds(2, 1) == 23);
  CHECK(confirming_rounds(10, 5) > confirming_rounds(10, 1));
  CHECK(binomial(confirming_rounds(10, 250'000)).front() < gate_level / 250'000);
  CHECK(confirming_rounds(50, 1) == 100);
}

TEST_CASE("the worst come first, and the geometric mean is over those with a ratio") {
  Results results = test::live_comparison();
  test::add_unregistered(results, "added", "old");
  test::add(results, "added", "new", test::steady(1));
  test::add(results, "removed", "old", test::steady(1));
  test::add_unregistered(results, "removed", "new");
  test::add(results, "skipped", "old", test::steady(1));
  add_pair(results, "improved", 50);
  add_pair(results, "unchanged", 100);
  test::add(results, "error", "old", test::steady(1));
  test::add_failure(results, "error", "new", Status::Error, "it threw");
  add_pair(results, "regressed", 1600, std::vector(20, 1600.0));

  const Analysis analysis = analyse(results, 0);
  std::string order;
  for (const Change& change : analysis.changes) {
    CHECK(results.benchmarks[change.benchmark].name == std::string(name_of(change.verdict)));
    order += results.benchmarks[change.benchmark].name + ' ';
  }
  CHECK(order == "regressed error unchanged improved added removed skipped ");
  CHECK(analysis.changes[1].message == "new: it threw");
  CHECK(analysis.overall[0].value().geometric_mean == doctest::Approx(2));
}

TEST_CASE("separate runs get a verdict only for a change well past their drift") {
  CHECK(across_runs(test::steady(100), test::steady(200)) == Verdict::Regressed);
  CHECK(across_runs(test::steady(200), test::steady(100)) == Verdict::Improved);
  CHECK(across_runs(test::steady(100), test::steady(101)) == Verdict::Unchanged);
  CHECK(across_runs(test::steady(100), test::steady(120)) == Verdict::Inconclusive);
  CHECK(across_runs(test::steady(120), test::steady(100)) == Verdict::Inconclusive);
  CHECK(across_runs(test::steady(100, 1), test::steady(900, 1)) == Verdict::Inconclusive);
  CHECK(across_runs(test::steady(0), test::steady(100)) == Verdict::Inconclusive);

  std::vector<model::Round> busy_spell = test::steady(200);
  busy_spell[4] = test::round_of({200, 102, 200}, 4);
  CHECK(across_runs(test::steady(100), busy_spell) == Verdict::Inconclusive);
}

TEST_CASE("a checksum that differs between targets or rounds is an error with both values") {
  Results results;
  set_checksum(test::add(results, "b", "node", test::steady(1)), '2');
  set_checksum(test::add(results, "b", "native", test::steady(1)), '1');
  set_checksum(test::add(results, "b", "other count", test::steady(1)), '3', 1);
  set_checksum(test::add(results, "b", "unsteady", test::steady(1)), '1');
  results.measurements[3].rounds[5].checksum = std::string(16, '4');

  const Analysis analysis = analyse(results, 1);
  CHECK(analysis.failed);
  CHECK_FALSE(analysis.cells(0, 0).summary);
  CHECK(analysis.cells(0, 0).message.starts_with(
      "checksum 2222222222222222 differs from 1111111111111111 on native"));
  CHECK(analysis.cells(0, 1).status == Status::Ok);
  CHECK(analysis.cells(0, 1).warnings.empty());
  CHECK(analysis.cells(0, 2).status == Status::Ok);
  CHECK(analysis.cells(0, 2).warnings == std::vector{Warning::ChecksumNotCompared});
  CHECK(analysis.cells(0, 3).message.starts_with(
      "checksum changed between rounds, from 1111111111111111 to 4444444444444444"));
}

/// What the second target's cell says of floating-point checksums.
std::string floating_problem(double native, double node) {
  Results results;
  for (const auto& [target, value] : {std::pair("native", native), std::pair("node", node)}) {
    for (model::Round& round : test::add(results, "b", target, test::steady(1)).rounds) {
      round.checksum = model::hex_digits(std::bit_cast<std::uint64_t>(value), 16);
      round.checksum_tolerance = 1e-9;
    }
  }
  return analyse(results, 0).cells(0, 1).message;
}

TEST_CASE("floating-point checksums may differ by rounding, and no more") {
  CHECK(floating_problem(-1.5, -1.5).empty());
  CHECK(floating_problem(0.3, 0.1 + 0.2).empty());
  CHECK(floating_problem(NAN, NAN).empty());
  CHECK(floating_problem(0.1, 0.9).starts_with("checksum 0.9 differs from 0.1 on native"));
  CHECK(floating_problem(0.1, 0.9).find("size_t") == std::string::npos);
  CHECK_FALSE(floating_problem(1e-20, 1.00000001e-20).empty());
  CHECK_FALSE(floating_problem(1, INFINITY).empty());
  CHECK_FALSE(floating_problem(1, NAN).empty());
}

TEST_CASE("wasm that is far ahead of native gets a warning, whichever is the baseline") {
  Results results;
  test::add(results, "b", "native", test::steady(100));
  test::add(results, "b", "half", test::steady(50));
  test::add(results, "b", "a little", test::steady(80));
  test::add(results, "b", "other run", test::steady(50));
  results.targets[0].environment.engine = "native";
  for (const std::size_t column : {1, 2, 3}) {
    results.targets[column].modules.emplace_back();
  }
  results.targets[3].pairing = "another";
  for (const std::size_t baseline : {0, 1}) {
    const Analysis analysis = analyse(results, baseline);
    CHECK(analysis.cells(0, 0).warnings.empty());
    CHECK(analysis.cells(0, 1).warnings == std::vector{Warning::WasmFarAhead});
    CHECK(analysis.cells(0, 2).warnings.empty());
    CHECK(analysis.cells(0, 3).warnings.empty());
  }
}

TEST_CASE("between old and new, another checksum is a remark and another compiler a warning") {
  Results results = test::live_comparison();
  add_pair(results, "b", 100);
  set_checksum(results.measurements[0], '1');
  set_checksum(results.measurements[1], '2');
  results.targets[0].environment.compiler = "GCC 12";
  results.targets[1].environment.compiler = "GCC 13";

  const Analysis analysis = analyse(results, 0);
  CHECK_FALSE(analysis.failed);
  CHECK(analysis.changes.at(0).message ==
        "the checksum changed from 1111111111111111 to 2222222222222222");
  CHECK(analysis.changes.at(0).warnings == std::vector{Warning::DifferentCompiler});
  CHECK(differences_between({.flags = "-O3"}, {.flags = "-O1"}) ==
        std::vector{Warning::DifferentCompiler});
}

}  // namespace
}  // namespace twintick::analysis
