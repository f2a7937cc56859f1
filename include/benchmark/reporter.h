#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <vector>

#include "benchmark/builder.h"
#include "benchmark/program.h"

// Reporters and managers compile and are never called, which the report says: a result is made of
// several processes and targets, and none of them sees it whole.

namespace benchmark {

struct BenchmarkName {
  [[nodiscard]] std::string str() const;

  std::string function_name, args, min_time, min_warmup_time, iterations, repetitions, time_type,
      threads;
};

class BenchmarkReporter {
 public:
  struct Context {
    const CPUInfo& cpu_info = CPUInfo::Get();
    std::size_t name_field_width = 0;
  };

  struct Run {
    enum RunType { RT_Iteration, RT_Aggregate };

    [[nodiscard]] std::string benchmark_name() const { return run_name.str(); }
    [[nodiscard]] double GetAdjustedRealTime() const;
    [[nodiscard]] double GetAdjustedCPUTime() const;

    BenchmarkName run_name;
    RunType run_type = RT_Iteration;
    std::string aggregate_name, report_label, error_message, skip_message;
    bool error_occurred = false, skipped = false, report_big_o = false, report_rms = false;
    std::int64_t family_index = 0, per_family_instance_index = 0;
    std::int64_t iterations = 1, threads = 1, repetitions = 1, repetition_index = 0,
                 complexity_n = 0;
    TimeUnit time_unit = kNanosecond;
    double real_accumulated_time = 0, cpu_accumulated_time = 0;
    UserCounters counters;
  };

  BenchmarkReporter();
  virtual ~BenchmarkReporter() = default;

  virtual bool ReportContext(const Context& context) = 0;
  virtual void ReportRuns(const std::vector<Run>& runs) = 0;
  virtual void Finalize() {}

  void SetOutputStream(std::ostream* stream) { output_ = stream; }
  void SetErrorStream(std::ostream* stream) { errors_ = stream; }
  [[nodiscard]] std::ostream& GetOutputStream() const { return *output_; }
  [[nodiscard]] std::ostream& GetErrorStream() const { return *errors_; }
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
};

BenchmarkReporter* CreateDefaultDisplayReporter();

class MemoryManager {
 public:
  static constexpr std::int64_t TombstoneValue = std::numeric_limits<std::int64_t>::max();

  struct Result {
    std::int64_t num_allocs = 0, max_bytes_used = 0;
    std::int64_t total_allocated_bytes = TombstoneValue, net_heap_growth = TombstoneValue;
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

}  // namespace benchmark
