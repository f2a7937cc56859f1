#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/results.h"

namespace twintick::analysis {

/// Benchmarks whose names differ in one whole number, such as `sort/8` or `sort/size:8`.
struct Sweep {
  struct Point {
    double parameter = 0;
    std::size_t benchmark = 0;
  };

  /// Their name, with `*` for the number.
  std::string pattern;
  /// At least two, by rising parameter.
  std::vector<Point> points;
};

/// In the order of their first benchmarks. A name with two numbers may be in two sweeps.
std::vector<Sweep> find_sweeps(const std::vector<model::Benchmark>& benchmarks);

}  // namespace twintick::analysis
