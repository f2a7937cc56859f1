#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "benchmark/state.h"

namespace twintick::gbench {
struct Family;
struct FamilyDeleter {
  void operator()(Family* family) const;
};
}  // namespace twintick::gbench

namespace benchmark {

enum TimeUnit { kNanosecond, kMicrosecond, kMillisecond, kSecond };
enum BigO { oNone, o1, oN, oNSquared, oNCubed, oLogN, oNLogN, oAuto, oLambda };
enum StatisticUnit { kTime, kPercentage };
using BigOFunc = double(ComplexityN);
using StatisticsFunc = double(const std::vector<double>&);

void SetDefaultTimeUnit(TimeUnit unit);
TimeUnit GetDefaultTimeUnit();
const char* GetTimeUnitString(TimeUnit unit);
/// How many of `unit` make a second.
double GetTimeUnitMultiplier(TimeUnit unit);

/// `low`, `high` and between them zero and the powers of `multiplier`, negative ones too.
std::vector<std::int64_t> CreateRange(std::int64_t low, std::int64_t high, int multiplier);
std::vector<std::int64_t> CreateDenseRange(std::int64_t low, std::int64_t high, int step);

namespace internal {

/// A function and its settings: one row for each set of arguments and each count of threads.
class Benchmark {
 public:
  Benchmark(const Benchmark&) = delete;
  Benchmark& operator=(const Benchmark&) = delete;
  // Inline, like every virtual function of these classes, so that their type information comes from
  // the user's file: under wasm the runner has none.
  virtual ~Benchmark() = default;

  virtual void Run(State& state) = 0;

  Benchmark* Name(const std::string& name);
  Benchmark* Unit(TimeUnit unit);

  Benchmark* Arg(std::int64_t value);
  Benchmark* Args(const std::vector<std::int64_t>& values);
  Benchmark* ArgPair(std::int64_t first, std::int64_t second);
  Benchmark* ArgsProduct(const std::vector<std::vector<std::int64_t>>& choices);
  Benchmark* ArgName(const std::string& name);
  Benchmark* ArgNames(const std::vector<std::string>& names);
  Benchmark* Range(std::int64_t low, std::int64_t high);
  Benchmark* Ranges(const std::vector<std::pair<std::int64_t, std::int64_t>>& bounds);
  Benchmark* RangePair(std::int64_t low1, std::int64_t high1, std::int64_t low2,
                       std::int64_t high2);
  Benchmark* RangeMultiplier(int multiplier);
  Benchmark* DenseRange(std::int64_t low, std::int64_t high, int step = 1);

  Benchmark* Apply(void (*configure)(Benchmark*));
  template <typename Configure>
  Benchmark* Apply(Configure&& configure) {
    std::forward<Configure>(configure)(this);
    return this;
  }

  Benchmark* Setup(std::function<void(const State&)> function);
  Benchmark* Teardown(std::function<void(const State&)> function);

  Benchmark* Iterations(IterationCount count);
  Benchmark* MinTime(double seconds);
  Benchmark* Repetitions(int count);
  Benchmark* UseRealTime();
  Benchmark* UseManualTime();
  Benchmark* MeasureProcessCPUTime();

  Benchmark* Threads(int count);
  Benchmark* ThreadRange(int low, int high);
  Benchmark* DenseThreadRange(int low, int high, int step = 1);
  Benchmark* ThreadPerCpu();

  // These have no effect, and the report says so.
  Benchmark* MinWarmUpTime(double seconds);
  Benchmark* ReportAggregatesOnly(bool only = true);
  Benchmark* DisplayAggregatesOnly(bool only = true);
  Benchmark* Complexity(BigO curve = oAuto);
  Benchmark* Complexity(BigOFunc* curve);
  Benchmark* ComputeStatistics(const std::string& name, StatisticsFunc* compute,
                               StatisticUnit unit = kTime);

  void SetName(const std::string& name);
  [[nodiscard]] const char* GetName() const;
  [[nodiscard]] const char* GetArgName(int index) const;
  /// Arguments per row; -1 while that is open.
  [[nodiscard]] int ArgsCnt() const;
  [[nodiscard]] TimeUnit GetTimeUnit() const;

 protected:
  explicit Benchmark(const std::string& name);

 private:
  friend struct twintick::gbench::Family;

  // Fixtures inherit from this class, so any further member could hide one of the user's names.
  std::unique_ptr<twintick::gbench::Family, twintick::gbench::FamilyDeleter> twintick_family_;
};

}  // namespace internal

using internal::Benchmark;

}  // namespace benchmark
