#include <doctest/doctest.h>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/analysis/analysis.h"
#include "core/analysis/logarithm.h"
#include "core/analysis/shape.h"
#include "core/analysis/sweeps.h"
#include "support/made_results.h"

namespace twintick::analysis {
namespace {

using doctest::Approx;

std::vector<double> one_to(std::size_t last) {
  std::vector<double> values(last);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

std::optional<Ratio> ratio_of(std::vector<model::Round> top, std::vector<model::Round> bottom,
                              const char* pairing = "run") {
  model::Results results;
  test::add(results, "b", "native", std::move(bottom));
  test::add(results, "b", "node", std::move(top));
  results.targets[1].pairing = pairing;
  return analyse(results, 0).cells(0, 1).ratio;
}

TEST_CASE("percentiles are nearest ranks over the samples of all rounds") {
  const std::vector<double> times = one_to(30);
  const Summary s = summarise(std::vector{test::round_of({times.begin() + 10, times.end()}),
                                          test::round_of({times.begin(), times.begin() + 10})});
  CHECK(std::vector{s.min, s.p5, s.p25, s.median, s.p75, s.p95, s.p99, s.max, s.mean} ==
        std::vector<double>{1, 2, 8, 15, 23, 29, 30, 30, 15.5});
  CHECK_FALSE(s.cpu);
}

TEST_CASE("the cold time comes from enough calls for the clock to resolve") {
  model::Round round = test::round_of({2});
  round.warmup = {{1, 0, {}}, {999, 0, {}}, {199'000, 1'600'000, {}}, {500'000, 1'000'000, {}}};
  CHECK(summarise({&round, 1}).cold == 8.0);
  CHECK(summarise({&round, 1}).cold_over_warm == 4.0);
  model::Round after_its_family = round;
  after_its_family.warm_start = true;
  CHECK_FALSE(summarise({&after_its_family, 1}).cold);
  round.clock_step_ns = 1e6;
  CHECK_FALSE(summarise({&round, 1}).cold);
}

TEST_CASE("CPU time is absent where it would mostly be that of reading its clock at pauses") {
  model::Round round;
  round.samples = {{.iterations = 1000, .elapsed_ns = 1e6, .cpu_ns = 2e6, .pauses = 10}};
  CHECK(summarise({&round, 1}).cpu == 2000.0);
  round.samples[0].pauses = 1000;
  CHECK_FALSE(summarise({&round, 1}).cpu);
}

TEST_CASE("the sign interval has its exact ranks, and none under six rounds") {
  for (const auto& [rounds, low, high] :
       {std::array{6U, 1U, 6U}, {10U, 2U, 9U}, {20U, 6U, 15U}, {30U, 10U, 21U}}) {
    const Ratio ratio = ratio_of(test::rounds_at(one_to(rounds)), test::steady(1, rounds)).value();
    CHECK(ratio.paired);
    CHECK(ratio.value == (rounds + 1) / 2.0);
    CHECK(ratio.interval.value().low == low);
    CHECK(ratio.interval.value().high == high);
  }
  CHECK_FALSE(ratio_of(test::steady(2, 5), test::steady(1, 5)).value().interval);
  CHECK(tail_size(binomial(10'000), 0.025) == 4902);
}

TEST_CASE("samples are paired by position, and rounds by index") {
  const auto ratio = ratio_of({test::round_of({2, 20, 6, 99}, 7), test::round_of({99}, 8)},
                              {test::round_of({1}, 6), test::round_of({1, 10, 100}, 7)});
  CHECK(ratio.value().value == 2);
  CHECK(ratio.value().rounds == 1);
}

TEST_CASE("the rank-sum distribution is that of counting every ordering") {
  constexpr unsigned left = 4;
  constexpr unsigned all = 11;
  std::vector<double> counts(left * (all - left) + 1);
  for (unsigned members = 0; members < 1U << all; ++members) {
    if (std::popcount(members) == left) {
      std::size_t pairs = 0;
      for (unsigned bit = 0; bit < all; ++bit) {
        pairs += (members >> bit & 1U) *
                 static_cast<unsigned>(std::popcount(~members & ((1U << bit) - 1)));
      }
      ++counts[pairs];
    }
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  for (std::size_t k = 0; k < counts.size(); ++k) {
    CHECK(rank_sum(left, all - left).at(k) == Approx(counts[k] / 330));
  }
  // The printed tables' critical value for 10 against 10 is 23, and there are 64-choose-32 orders.
  CHECK(tail_size(rank_sum(10, 10), 0.025) == 24);
  CHECK(rank_sum(32, 32).front() * 1832624140942590534.0 == Approx(1));
}

TEST_CASE("the unpaired ratio of two single rounds is the quotient of their times") {
  const model::Round worker = test::round_of({1.4, 1.5, 1.7, 1.9});
  const model::Round main_thread = test::round_of({1.7, 1.8, 1.9, 2.0});
  CHECK(summarise({&worker, 1}).time == 1.5);
  CHECK(summarise({&main_thread, 1}).time == 1.8);
  CHECK(ratio_of({main_thread}, {worker}, "other").value().value == Approx(1.2));
}

TEST_CASE("targets that were not in lock-step get an unpaired ratio") {
  const Ratio ratio = ratio_of(test::rounds_at(one_to(10)), test::steady(2), "other").value();
  CHECK_FALSE(ratio.paired);
  CHECK(ratio.value == 2.75);
  CHECK(ratio.interval.value().low == 1.5);
  CHECK(ratio.interval.value().high == 4);
  CHECK(ratio_of(test::steady(3, 100), test::steady(2, 45), "").value().value == 1.5);
  CHECK_FALSE(ratio_of(test::steady(3, 3), test::steady(2, 30), "").value().interval);
}

TEST_CASE("Holm's method stops at the first hypothesis that stands") {
  CHECK(holm({0.04, 0.012, 0.03, 0.016}, 0.05) == std::vector{false, true, false, true});
  CHECK(holm({0.025, 0.05}, 0.05) == std::vector{true, true});
}

TEST_CASE("the portable logarithm agrees with the library's") {
  for (const double value : {1e-300, 0.3, 1.0, 1.0001, 7.0, 1e300}) {
    CHECK(portable_log2(value) == Approx(std::log2(value)).epsilon(1e-14));
    CHECK(portable_exp2(portable_log2(value)) / value == Approx(1).epsilon(1e-12));
  }
  CHECK(geometric_mean(std::vector{0.5, 2.0, 27.0}) == Approx(3).epsilon(1e-13));
}

TEST_CASE("a histogram leaves out no sample") {
  CHECK(histogram_of({1, 1.5, 3, 16}, 4).counts == std::vector<std::size_t>{2, 1, 0, 1});
  CHECK(histogram_of({0, 1, 10}, 2).edges == std::vector<double>{0, 5, 10});
  CHECK(histogram_of({4, 4}, 9).counts == std::vector<std::size_t>{2});
}

TEST_CASE("names that differ in one number form a sweep") {
  std::vector<model::Benchmark> benchmarks;
  for (const char* name : {"s/64/n:1", "s/8/n:1", "s/8/n:2", "alone/3", "x/1a", "x/2a"}) {
    benchmarks.emplace_back().name = name;
  }
  const std::vector<Sweep> sweeps = find_sweeps(benchmarks);
  REQUIRE(sweeps.size() == 2);
  CHECK(sweeps[0].pattern == "s/*/n:1");
  CHECK(sweeps[0].points.at(0).parameter == 8);
  CHECK(sweeps[0].points.at(1).benchmark == 0);
  CHECK(sweeps[1].pattern == "s/8/n:*");
}

}  // namespace
}  // namespace twintick::analysis
