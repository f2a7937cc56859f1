#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/builder.h"
#include "runner/gbench/sequences.h"

namespace twintick::gbench {

using Arguments = std::vector<std::int64_t>;

/// What the calls on a `benchmark::Benchmark` have asked for.
struct Family {
  struct Row {
    std::string name;
    Arguments arguments;
    int threads = 1;
  };

  static Family& of(benchmark::Benchmark& benchmark) { return *benchmark.twintick_family_; }

  /// Makes the whole family one error row. The first cause stands.
  void refuse(const std::string& cause);
  Arguments values_of(Sequence sequence);
  /// Named and ordered as by Google Benchmark.
  [[nodiscard]] std::vector<Row> rows() const;

  std::string name;
  std::string fault;
  std::vector<Arguments> arguments;
  std::vector<std::string> argument_names;
  std::vector<int> threads;
  int range_multiplier = 8;
  std::function<void(const benchmark::State&)> setup;
  std::function<void(const benchmark::State&)> teardown;
  std::optional<benchmark::TimeUnit> unit;
  std::optional<benchmark::IterationCount> iterations;
  std::optional<int> repetitions;
  double min_seconds = 0;
  double warm_up_seconds = 0;
  bool process_time = false;
  bool real_time = false;
  bool manual_time = false;
  bool optimised = true;
};

/// Set by `SetDefaultTimeUnit`. Without any unit, the figures choose one.
std::optional<benchmark::TimeUnit>& default_unit();

}  // namespace twintick::gbench
