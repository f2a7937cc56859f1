#pragma once

#include <cstddef>
#include <string>
#include <string_view>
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

/// The name with `*` for each such number. Benchmarks that share it very likely share a function.
std::string family_of(std::string_view name);

/// In the order of their first benchmarks. A name with two numbers may be in two sweeps.
std::vector<Sweep> find_sweeps(const std::vector<model::Benchmark>& benchmarks);

}  // namespace twintick::analysis
