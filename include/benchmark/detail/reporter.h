#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "benchmark/detail/builder.h"
#include "benchmark/detail/machine.h"

// Reporters and managers compile and are never called, which the report says: a result is made of
// several processes and targets, and none of them sees it whole.

namespace benchmark {

class MemoryManager {
 public:
  static const std::int64_t TombstoneValue = std::numeric_limits<std::int64_t>::max();

  struct Result {
    std::int64_t num_allocs = 0, max_bytes_used = 0;
    std::int64_t total_allocated_bytes = TombstoneValue, net_heap_growth = TombstoneValue;
    IterationCount memory_iterations = 0;
  };

  virtual ~MemoryManager() = default;
  virtual void Start() = 0;
  // Versions differ in which of these a manager overrides.
  virtual void Stop(Result& /*result*/) {}
  virtual void Stop(Result* /*result*/) {}
};

class ProfilerManager {
 public:
  virtual ~ProfilerManager() = default;
  virtual void AfterSetupStart() = 0;
  virtual void BeforeTeardownStop() = 0;
};

void RegisterMemoryManager(MemoryManager* manager);
void RegisterProfilerManager(ProfilerManager* manager);

namespace internal {

class BenchmarkInstance;

enum Skipped : unsigned { NotSkipped, SkippedWithMessage, SkippedWithError };

struct Statistics {
  std::string name_;
  StatisticsFunc* compute_;
  StatisticUnit unit_;
};

}  // namespace internal

struct BenchmarkName {
  std::string str() const;

  std::string function_name, args, min_time, min_warmup_time, iterations, repetitions, time_type,
      threads;
};

class BenchmarkReporter {
 public:
  struct Context {
    const CPUInfo& cpu_info = CPUInfo::Get();
    const SystemInfo& sys_info = SystemInfo::Get();
    std::size_t name_field_width = 0;
    static const char* executable_name;
  };

  struct Run {
    static const std::int64_t no_repetition_index = -1;
    enum RunType { RT_Iteration, RT_Aggregate };

    std::string benchmark_name() const { return run_name.str(); }
    double GetAdjustedRealTime() const;
    double GetAdjustedCPUTime() const;

    BenchmarkName run_name;
    RunType run_type = RT_Iteration;
    std::string aggregate_name, report_label, error_message, skip_message;
    bool error_occurred = false, report_big_o = false, report_rms = false,
         use_real_time_for_initial_big_o = false;
    internal::Skipped skipped = internal::NotSkipped;
    StatisticUnit aggregate_unit = kTime;
    BigO complexity = oNone;
    BigOFunc* complexity_lambda = nullptr;
    const std::vector<internal::Statistics>* statistics = nullptr;
    std::int64_t family_index = 0, per_family_instance_index = 0;
    std::int64_t iterations = 1, threads = 1, repetitions = 1, repetition_index = 0,
                 complexity_n = 0;
    TimeUnit time_unit = kNanosecond;
    double real_accumulated_time = 0, cpu_accumulated_time = 0;
    double max_heapbytes_used = 0, allocs_per_iter = 0;
    UserCounters counters;
    MemoryManager::Result memory_result;
  };

  struct PerFamilyRunReports {
    int num_runs_total = 0, num_runs_done = 0;
    std::vector<Run> Runs;
  };

  BenchmarkReporter();
  virtual ~BenchmarkReporter() = default;

  virtual bool ReportContext(const Context& context) = 0;
  virtual void ReportRuns(const std::vector<Run>& runs) = 0;
  virtual void ReportRunsConfig(double /*min_seconds*/, bool /*count_is_fixed*/,
                                IterationCount /*count*/) {}
  virtual void List(const std::vector<internal::BenchmarkInstance>& /*rows*/) {}
  virtual void Finalize() {}

  void SetOutputStream(std::ostream* stream) { output_ = stream; }
  void SetErrorStream(std::ostream* stream) { errors_ = stream; }
  std::ostream& GetOutputStream() const { return *output_; }
  std::ostream& GetErrorStream() const { return *errors_; }
  static void PrintBasicContext(std::ostream* /*stream*/, const Context& /*context*/) {}

 private:
  std::ostream* output_;
  std::ostream* errors_;
};

namespace internal {

class SilentReporter : public BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

}  // namespace internal

class JSONReporter : public internal::SilentReporter {};
class CSVReporter : public internal::SilentReporter {};

class ConsoleReporter : public internal::SilentReporter {
 public:
  enum OutputOptions { OO_None, OO_Color, OO_Tabular, OO_ColorTabular, OO_Defaults = 3 };

  explicit ConsoleReporter(OutputOptions options = OO_Defaults) : output_options_(options) {}

 protected:
  virtual void PrintHeader(const Run& /*run*/) {}
  virtual void PrintRunData(const Run& /*run*/) {}

  OutputOptions output_options_;
  std::size_t name_field_width_ = 0;
  UserCounters prev_counters_;
  bool printed_header_ = false;
};

// With the split headers the result became a smart pointer. Static, since files may differ in that.
#ifdef TWINTICK_GBENCH_SPLIT_HEADERS
using TwintickNewReporter = std::unique_ptr<BenchmarkReporter>;
#else
using TwintickNewReporter = BenchmarkReporter*;
#endif

static inline TwintickNewReporter CreateDefaultDisplayReporter() {
  return static_cast<TwintickNewReporter>(new ConsoleReporter());
}

}  // namespace benchmark
