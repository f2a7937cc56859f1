#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmark/detail/builder.h"
#include "model/concat.h"
#include "runner/gbench/sequences.h"
#include "twintick/benchmark.h"

namespace twintick::gbench {

using Arguments = std::vector<std::int64_t>;

/// What the calls on a `benchmark::Benchmark` have asked for.
struct Family {
  static Family& of(benchmark::Benchmark& benchmark) { return *benchmark.twintick_family_; }

  /// Makes the whole family one error row. The first cause stands.
  void refuse(const std::string& cause);
  Arguments values_of(Sequence sequence);
  /// A row for each value.
  void add_each(const Sequence& sequence);
  /// Calls `visit(suffix, arguments, threads)` for each row, in Google Benchmark's order. Its name
  /// is `name_with(arguments)` and the suffix.
  template <typename Visit>
  void for_each_row(Visit visit) const {
    const Arguments none;
    if (!fault.empty()) {
      visit("", none, 1);
      return;
    }
    for (const Arguments& values : arguments.empty() ? std::span(&none, 1) : std::span(arguments)) {
      if (threads.empty()) {
        visit("", values, 1);
      }
      for (const int count : threads) {
        visit(model::concat("/threads:", count), values, count);
      }
    }
  }
  /// The name of a row, but for its threads.
  [[nodiscard]] std::string name_with(const Arguments& values) const;

  std::string name;
  std::string fault;
  std::vector<Arguments> arguments;
  std::vector<std::string> argument_names;
  std::vector<int> threads;
  int range_multiplier = 8;
  std::function<void(const benchmark::State&)> setup;
  std::function<void(const benchmark::State&)> teardown;
  /// These finish a row's definition. As functions, they are linked only if a suite asks for them.
  std::function<void(Definition&)> add_thread_runner;
  void (*add_curve)(const Family&, const std::string& suffix, Definition&) = nullptr;
  benchmark::BigO curve = benchmark::oNone;
  benchmark::BigOFunc* own_curve = nullptr;
  std::optional<benchmark::TimeUnit> unit;
  std::optional<benchmark::IterationCount> iterations;
  std::optional<int> repetitions;
  double min_seconds = 0;
  /// As names have them, or empty.
  std::string min_time_text;
  std::string warm_up_text;
  bool process_time = false;
  bool real_time = false;
  bool manual_time = false;
  bool optimised = true;
  const char* file = "";
};

/// As printf's "%.3f", for any time that a benchmark may ask for. Empty for 0.
std::string seconds_in_name(double value);

/// Set by `SetDefaultTimeUnit`. Without any unit, the figures choose one.
std::optional<benchmark::TimeUnit>& default_unit();

}  // namespace twintick::gbench
