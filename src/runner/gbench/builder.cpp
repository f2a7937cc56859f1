#include "benchmark/detail/builder.h"

#include <array>

#include "model/concat.h"
#include "runner/gbench/family.h"
#include "runner/platform/processors.h"
#include "twintick/benchmark.h"

namespace benchmark {
namespace {

namespace gbench = twintick::gbench;
namespace model = twintick::model;
using gbench::Arguments;

/// There is no benchmark to blame yet. The one that gets the empty list becomes an error row.
Arguments values_or_note(gbench::Sequence sequence) {
  if (!sequence.fault.empty()) {
    twintick::note(sequence.fault);
  }
  return std::move(sequence.values);
}

}  // namespace

void SetDefaultTimeUnit(TimeUnit unit) {
  gbench::default_unit() = unit;
}

TimeUnit GetDefaultTimeUnit() {
  return gbench::default_unit().value_or(kNanosecond);
}

const char* GetTimeUnitString(TimeUnit unit) {
  return std::array{"ns", "us", "ms", "s"}.at(unit);
}

double GetTimeUnitMultiplier(TimeUnit unit) {
  return std::array{1e9, 1e6, 1e3, 1.0}.at(unit);
}

Arguments CreateRange(std::int64_t low, std::int64_t high, int multiplier) {
  return values_or_note(gbench::geometric(low, high, multiplier));
}

Arguments CreateDenseRange(std::int64_t low, std::int64_t high, int step) {
  return values_or_note(gbench::arithmetic(low, high, step));
}

Benchmark::Benchmark(const std::string& name) : twintick_family_(new gbench::Family()) {
  SetName(name);
}

Benchmark* Benchmark::Name(const std::string& name) {
  SetName(name);
  return this;
}

Benchmark* Benchmark::Unit(TimeUnit unit) {
  twintick_family_->unit = unit;
  return this;
}

Benchmark* Benchmark::Arg(std::int64_t value) {
  return Args({value});
}

Benchmark* Benchmark::Args(const Arguments& values) {
  twintick_family_->arguments.push_back(values);
  return this;
}

Benchmark* Benchmark::ArgPair(std::int64_t first, std::int64_t second) {
  return Args({first, second});
}

Benchmark* Benchmark::ArgsProduct(const std::vector<Arguments>& choices) {
  std::uint64_t count = 1;
  for (const Arguments& values : choices) {
    count *= values.size();
    if (count == 0 || count > gbench::max_rows) {
      twintick_family_->refuse(
          count == 0
              ? "a list of arguments is empty; give each at least one value"
              : model::concat("the arguments make over ", gbench::max_rows, " rows; give fewer"));
      return this;
    }
  }
  // The digits of `row`, with the first argument as the lowest.
  for (std::size_t row = 0; row < count; ++row) {
    Arguments picked;
    std::size_t rest = row;
    for (const Arguments& values : choices) {
      picked.push_back(values[rest % values.size()]);
      rest /= values.size();
    }
    Args(picked);
  }
  return this;
}

Benchmark* Benchmark::ArgName(const std::string& name) {
  return ArgNames({name});
}

Benchmark* Benchmark::ArgNames(const std::vector<std::string>& names) {
  twintick_family_->argument_names = names;
  return this;
}

Benchmark* Benchmark::Range(std::int64_t low, std::int64_t high) {
  gbench::Family& family = *twintick_family_;
  family.add_each(gbench::geometric(low, high, family.range_multiplier));
  return this;
}

Benchmark* Benchmark::Ranges(const std::vector<std::pair<std::int64_t, std::int64_t>>& bounds) {
  gbench::Family& family = *twintick_family_;
  std::vector<Arguments> choices;
  choices.reserve(bounds.size());
  for (const auto& [low, high] : bounds) {
    choices.push_back(family.values_of(gbench::geometric(low, high, family.range_multiplier)));
  }
  return ArgsProduct(choices);
}

Benchmark* Benchmark::RangePair(std::int64_t low1, std::int64_t high1, std::int64_t low2,
                                std::int64_t high2) {
  return Ranges({{low1, high1}, {low2, high2}});
}

Benchmark* Benchmark::RangeMultiplier(int multiplier) {
  twintick_family_->range_multiplier = multiplier;
  return this;
}

Benchmark* Benchmark::DenseRange(std::int64_t low, std::int64_t high, int step) {
  twintick_family_->add_each(gbench::arithmetic(low, high, step));
  return this;
}

Benchmark* Benchmark::Apply(void (*configure)(Benchmark*)) {
  configure(this);
  return this;
}

Benchmark* Benchmark::Setup(callback_function function) {
  twintick_family_->setup = std::move(function);
  return this;
}

Benchmark* Benchmark::Teardown(callback_function function) {
  twintick_family_->teardown = std::move(function);
  return this;
}

Benchmark* Benchmark::Iterations(IterationCount count) {
  if (count < 1) {
    twintick_family_->refuse(model::concat("Iterations(", count, "): it must be 1 or more"));
  }
  twintick_family_->iterations = count;
  return this;
}

Benchmark* Benchmark::MinTime(double seconds) {
  twintick_family_->min_seconds = seconds;
  twintick_family_->min_time_text = gbench::seconds_in_name(seconds);
  return this;
}

Benchmark* Benchmark::Repetitions(int count) {
  twintick_family_->repetitions = count;
  return this;
}

// Times and rates are always by the wall clock, so this shows in the name alone.
Benchmark* Benchmark::UseRealTime() {
  twintick_family_->real_time = true;
  return this;
}

Benchmark* Benchmark::UseManualTime() {
  twintick_family_->manual_time = true;
  return this;
}

// Likewise: CPU time is always the whole process's.
Benchmark* Benchmark::MeasureProcessCPUTime() {
  twintick_family_->process_time = true;
  return this;
}

Benchmark* Benchmark::Threads(int count) {
  twintick_family_->threads.push_back(count);
  return this;
}

Benchmark* Benchmark::ThreadRange(int low, int high) {
  for (const std::int64_t count : twintick_family_->values_of(gbench::geometric(low, high, 2))) {
    Threads(static_cast<int>(count));
  }
  return this;
}

Benchmark* Benchmark::DenseThreadRange(int low, int high, int step) {
  for (const std::int64_t count :
       twintick_family_->values_of(gbench::arithmetic(low, high, step))) {
    if (count < high) {
      Threads(static_cast<int>(count));
    }
  }
  return Threads(high);
}

Benchmark* Benchmark::ThreadPerCpu() {
  return Threads(twintick::platform::processor_count());
}

Benchmark* Benchmark::ThreadRunner(threadrunner_factory factory) {
  gbench::show_version_1_9();
  twintick_family_->add_thread_runner = [factory = std::move(factory)](twintick::Definition& row) {
    // It may start a thread for index 0 too.
    row.own_threads = 1;
    // The runner is made when it is first needed, since it may start a pool.
    row.run_threads = [factory, count = row.threads, runner = std::shared_ptr<ThreadRunnerBase>()](
                          const std::function<void(int)>& work) mutable {
      if (!runner) {
        runner = factory(count);
      }
      runner->RunThreads(work);
    };
  };
  return this;
}

Benchmark* Benchmark::Complexity(BigO curve) {
  twintick_family_->curve = curve;
  twintick_family_->add_curve = [](const gbench::Family& family, const std::string& suffix,
                                   twintick::Definition& row) {
    row.curve = static_cast<model::Curve>(family.curve);
    row.family = family.name_with({}) + suffix;
  };
  return this;
}

Benchmark* Benchmark::Complexity(BigOFunc* curve) {
  twintick_family_->own_curve = curve;
  return Complexity(oLambda);
}

Benchmark* Benchmark::MinWarmUpTime(double seconds) {
  twintick::note("MinWarmUpTime has no effect: every benchmark warms up until its time settles");
  twintick_family_->warm_up_text = gbench::seconds_in_name(seconds);
  return this;
}

Benchmark* Benchmark::ReportAggregatesOnly(bool /*only*/) {
  twintick::note("ReportAggregatesOnly has no effect: tables summarise, and results keep all");
  return this;
}

Benchmark* Benchmark::DisplayAggregatesOnly(bool /*only*/) {
  twintick::note("DisplayAggregatesOnly has no effect: tables always summarise the rounds");
  return this;
}

Benchmark* Benchmark::ComputeStatistics(const std::string& /*name*/, StatisticsFunc* /*compute*/,
                                        StatisticUnit /*unit*/) {
  twintick::note("ComputeStatistics has no effect: --format json has every sample");
  return this;
}

void Benchmark::SetName(const std::string& name) {
  twintick_family_->name = name;
}

const char* Benchmark::GetName() const {
  return twintick_family_->name.c_str();
}

const char* Benchmark::GetArgName(int index) const {
  return twintick_family_->argument_names.at(static_cast<std::size_t>(index)).c_str();
}

int Benchmark::ArgsCnt() const {
  const gbench::Family& family = *twintick_family_;
  if (!family.arguments.empty()) {
    return static_cast<int>(family.arguments.front().size());
  }
  return family.argument_names.empty() ? -1 : static_cast<int>(family.argument_names.size());
}

TimeUnit Benchmark::GetTimeUnit() const {
  return twintick_family_->unit.value_or(GetDefaultTimeUnit());
}

}  // namespace benchmark
