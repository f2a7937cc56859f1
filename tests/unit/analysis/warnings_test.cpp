#include <doctest/doctest.h>

#include <functional>

#include "core/analysis/analysis.h"
#include "support/made_results.h"

namespace twintick::analysis {
namespace {

using model::Results;
using model::Round;

Results healthy() {
  Results results;
  test::add(results, "b", "native", test::steady(10));
  results.targets[0].environment.empty_loop_ns = 0.5;
  results.targets[0].environment.clock_read_ns = 30;
  results.targets[0].environment.other_load = 0.1;
  return results;
}

std::string ids(const Results& results, std::size_t column = 0) {
  const Analysis analysis = analyse(results, 0);
  std::string found;
  for (const Warning warning : analysis.cells(0, column).warnings) {
    found += describe(warning).id;
  }
  return found;
}

std::string ids_after(const std::function<void(Round&)>& change, std::uint32_t rounds = 10) {
  Results results = healthy();
  for (std::uint32_t i = 0; i < rounds; ++i) {
    change(results.measurements[0].rounds[i]);
  }
  return ids(results);
}

std::function<void(Round&)> times(const std::vector<double>& ns) {
  return [ns](Round& round) { round.samples = test::round_of(ns).samples; };
}

std::function<void(Round&)> pauses(std::uint64_t count, double step_ns) {
  return [=](Round& round) {
    round.clock_step_ns = step_ns;
    for (model::Sample& sample : round.samples) {
      sample.pauses = count;
    }
  };
}

TEST_CASE("a healthy run, or one with a few bad rounds, has no warning") {
  CHECK(ids(healthy()).empty());
  CHECK(ids_after([](Round& r) { r.settled = false; }, 5).empty());
  CHECK(ids_after(times({10, 10, 11, 10, 40, 10, 12, 10, 10, 11, 10, 20})).empty());
}

TEST_CASE("what the runner flags in most rounds is a warning") {
  CHECK(ids_after([](Round& r) { r.settled = false; }, 6) == "not_settled");
  CHECK(ids_after([](Round& r) { r.count_dependent = true; }) == "count_dependent");
  CHECK(ids_after([](Round& r) { r.samples[3].hidden = true; }, 1) == "tab_hidden");
}

TEST_CASE("a coarse clock is a warning, unless the benchmark gave the times") {
  CHECK(ids_after([](Round& r) { r.clock_step_ns = 20e3; }).empty());
  CHECK(ids_after([](Round& r) { r.clock_step_ns = 100e3; }) == "coarse_clock");
  CHECK(ids_after([](Round& r) { r.clock_step_ns = 1e6; }) == "coarse_clock");
  CHECK(ids_after([](Round& r) {
          r.clock_step_ns = 1e6;
          r.manual_time = true;
        }).empty());
}

TEST_CASE("a steady climb is drift, and a jump is two modes") {
  CHECK(ids_after(times({10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21})) == "drift");
  CHECK(ids_after(times({10, 10, 10, 10, 10, 10, 20, 20, 20, 20, 20, 20})) == "two_modes");
  CHECK(ids_after(times({10, 15, 10, 10, 15, 10, 10, 10, 15, 10, 15, 10})) == "two_modes");
  CHECK(ids_after(times({10, 10, 10, 10, 99, 10, 10, 10, 10, 10, 10, 10})) == "two_modes");
  CHECK(ids_after([](Round& r) { times(std::vector(10, 30.0 - r.index))(r); }) == "drift");
}

TEST_CASE("pauses are a warning when they cost much or come faster than the clock steps") {
  CHECK(ids_after(pauses(1000, 10)).empty());
  CHECK(ids_after(pauses(100'000, 10)) == "pause_cost");
  CHECK(ids_after(pauses(1000, 20e3)) == "pause_cost");
}

TEST_CASE("a time near the empty loop's is a warning, unless that is meant") {
  Results results = healthy();
  results.measurements[0].rounds = test::steady(0.7);
  CHECK(ids(results) == "near_empty_loop");
  results.benchmarks[0].loop_only = true;
  CHECK(ids(results).empty());
}

TEST_CASE("the build, the machine and too few samples are warnings") {
  Results results = healthy();
  results.measurements[0].optimised = false;
  CHECK(ids(results) == "unoptimised");
  results = healthy();
  results.targets[0].environment.other_load = 0.5;
  CHECK(ids(results) == "busy_machine");
  results = healthy();
  results.measurements[0].rounds = {test::round_of({10, 10, 10})};
  CHECK(ids(results) == "few_samples");
}

TEST_CASE("a call that costs no more than its inlined twin was removed") {
  Results results = healthy();
  results.benchmarks[0].costs_more_than = "inline";
  CHECK(ids(results).empty());
  test::add(results, "inline", "native", test::steady(9));
  CHECK(ids(results) == "call_removed");
  results.measurements[1].rounds = test::steady(5);
  CHECK(ids(results).empty());
}

TEST_CASE("a baseline of zero gives a reason and no ratio") {
  Results results;
  test::add(results, "b", "native", test::steady(0));
  test::add(results, "b", "node", test::steady(10));
  CHECK(ids(results, 1) == "zero_baseline");
  CHECK_FALSE(analyse(results, 0).cells(0, 1).ratio);
}

}  // namespace
}  // namespace twintick::analysis
