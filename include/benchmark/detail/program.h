#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// For a `main` of your own.

namespace benchmark {

class BenchmarkReporter;

const char kDefaultMinTimeStr[] = "0.5s";

/// The newest release whose interface this is.
inline std::string GetBenchmarkVersion() {
  return "v1.9.5";
}

void PrintDefaultHelp();
/// Takes twintick's and Google Benchmark's options out of `argv`, and leaves yours.
void Initialize(int* argc, char** argv, void (*print_help)() = PrintDefaultHelp);
/// Names each argument that is left on standard error. True if there was one.
bool ReportUnrecognizedArguments(int argc, char** argv);

/// Returns how many rows pass the program's own filter, or 0 after bad usage. If a run fails, the
/// program ends with its status, whatever `main` returns.
std::size_t RunSpecifiedBenchmarks();
std::size_t RunSpecifiedBenchmarks(std::string filter);
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file = nullptr);
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, std::string filter);
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file,
                                   std::string filter);
inline void Shutdown() {}

/// A POSIX extended expression; a leading `-` negates it. The command line narrows it further, or
/// replaces it if it was set as a default: before `Initialize`, or after finding that there is
/// none.
void SetBenchmarkFilter(std::string filter);
std::string GetBenchmarkFilter();
/// The value of `--v`.
std::int32_t GetBenchmarkVerbosity();

/// Becomes a note in the report.
void AddCustomContext(const std::string& key, const std::string& value);
void MaybeReenterWithoutASLR(int argc, char** argv);

}  // namespace benchmark
