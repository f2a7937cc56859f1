#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "benchmark/detail/state.h"

namespace twintick {
namespace gbench {
struct Family;
struct FamilyDeleter {
  void operator()(Family* family) const;
};
}  // namespace gbench
}  // namespace twintick

namespace benchmark {

enum TimeUnit { kNanosecond, kMicrosecond, kMillisecond, kSecond };
enum BigO { oNone, o1, oN, oNSquared, oNCubed, oLogN, oNLogN, oAuto, oLambda };
enum StatisticUnit { kTime, kPercentage };
using BigOFunc = double(ComplexityN);
using StatisticsFunc = double(const std::vector<double>&);
using callback_function = std::function<void(const State&)>;

/// Starts the threads of a row in place of twintick, as an OpenMP team for example.
struct ThreadRunnerBase {
  virtual ~ThreadRunnerBase() = default;
  /// Calls `work` with each thread's index, all at once, and returns when all have ended.
  virtual void RunThreads(const std::function<void(int)>& work) = 0;
};
/// Gets the count of threads.
using threadrunner_factory = std::function<std::unique_ptr<ThreadRunnerBase>(int)>;

void SetDefaultTimeUnit(TimeUnit unit);
TimeUnit GetDefaultTimeUnit();
const char* GetTimeUnitString(TimeUnit unit);
/// How many of `unit` make a second.
double GetTimeUnitMultiplier(TimeUnit unit);

/// `low`, `high` and between them zero and the powers of `multiplier`, negative ones too.
std::vector<std::int64_t> CreateRange(std::int64_t low, std::int64_t high, int multiplier);
std::vector<std::int64_t> CreateDenseRange(std::int64_t low, std::int64_t high, int step);

namespace internal {

using benchmark::threadrunner_factory;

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

  Benchmark* Setup(callback_function function);
  Benchmark* Teardown(callback_function function);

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
  Benchmark* ThreadRunner(threadrunner_factory factory);

  /// Fits the rows' times to their `State::SetComplexityN`.
  Benchmark* Complexity(BigO curve = oAuto);
  Benchmark* Complexity(BigOFunc* curve);

  // These have no effect, and the report says so.
  Benchmark* MinWarmUpTime(double seconds);
  Benchmark* ReportAggregatesOnly(bool only = true);
  Benchmark* DisplayAggregatesOnly(bool only = true);
  Benchmark* ComputeStatistics(const std::string& name, StatisticsFunc* compute,
                               StatisticUnit unit = kTime);

  void SetName(const std::string& name);
  const char* GetName() const;
  const char* GetArgName(int index) const;
  /// Arguments per row; -1 while that is open.
  int ArgsCnt() const;
  TimeUnit GetTimeUnit() const;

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
