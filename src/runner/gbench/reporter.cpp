#include "benchmark/detail/reporter.h"

#include <iostream>

#include "twintick/benchmark.h"

namespace benchmark {

const std::int64_t MemoryManager::TombstoneValue;
const std::int64_t BenchmarkReporter::Run::no_repetition_index;
const char* BenchmarkReporter::Context::executable_name = nullptr;

std::string BenchmarkName::str() const {
  std::string name = function_name;
  for (const std::string& part :
       {args, min_time, min_warmup_time, iterations, repetitions, time_type, threads}) {
    name += part.empty() ? "" : '/' + part;
  }
  return name;
}

double BenchmarkReporter::Run::GetAdjustedRealTime() const {
  return real_accumulated_time * GetTimeUnitMultiplier(time_unit) / static_cast<double>(iterations);
}

double BenchmarkReporter::Run::GetAdjustedCPUTime() const {
  return cpu_accumulated_time * GetTimeUnitMultiplier(time_unit) / static_cast<double>(iterations);
}

BenchmarkReporter::BenchmarkReporter() : output_(&std::cout), errors_(&std::cerr) {}

void RegisterMemoryManager(MemoryManager* /*manager*/) {
  twintick::note("RegisterMemoryManager has no effect");
}

void RegisterProfilerManager(ProfilerManager* /*manager*/) {
  twintick::note("RegisterProfilerManager has no effect");
}

}  // namespace benchmark
