#include "core/analysis/complexity.h"

#include <doctest/doctest.h>

#include "support/made_results.h"

namespace twintick::analysis {
namespace {

using model::Curve;

/// Of these times at sizes that start at `size` and grow fourfold.
Growth growth_of(double size, const std::vector<double>& times_ns) {
  model::Results results;
  for (const double ns : times_ns) {
    const std::string name = "f/" + std::to_string(results.benchmarks.size());
    test::add(results, name, "native", test::steady(ns, 1)).rounds[0].problem_size = size;
    results.benchmarks.back().curve = Curve::Best;
    size *= 4;
  }
  return fit_complexities(analyse(results, 0)).at(0).columns.at(0);
}

Curve curve_of(double size, const std::vector<double>& times_ns) {
  return growth_of(size, times_ns).fit.value().curve;
}

TEST_CASE("exact times give their own curve") {
  CHECK(curve_of(4, {7, 7, 7, 7}) == Curve::Constant);
  CHECK(curve_of(4, {2, 4, 6, 8}) == Curve::Log);
  CHECK(curve_of(4, {4, 16, 64, 256}) == Curve::Linear);
  CHECK(curve_of(4, {8, 64, 384, 2048}) == Curve::LinearLog);
  CHECK(curve_of(1, {1, 16, 256, 4096}) == Curve::Square);
  CHECK(curve_of(1, {1, 64, 4096}) == Curve::Cube);
  CHECK(curve_of(1, {1, 16}) == Curve::Square);
}

TEST_CASE("noise at the largest size does not choose the curve") {
  // A sort and a double loop on a busy machine. The least RMS is that of N, and of N^3.
  CHECK(curve_of(16, {366, 1910, 12600, 47100, 262e3, 1040e3}) == Curve::LinearLog);
  CHECK(curve_of(4, {19.4, 291, 5320, 139e3}) == Curve::Square);
}

TEST_CASE("a fixed cost does not choose the curve") {
  CHECK(curve_of(16, {692, 1652, 6644, 31220, 147956}) == Curve::LinearLog);
  CHECK(curve_of(16, {516, 564, 756, 1524, 4596, 16884}) == Curve::Linear);
}

TEST_CASE("one size, or times of zero, give a reason and no fit") {
  CHECK(growth_of(4, {7}).reason == "fewer than two sizes were measured");
  CHECK(!growth_of(4, {0, 0, 0}).fit);
}

}  // namespace
}  // namespace twintick::analysis
