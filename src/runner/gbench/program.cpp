#include "benchmark/detail/program.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "benchmark/detail/version.h"
#include "model/concat.h"
#include "runner/gbench/registry.h"
#include "twintick/twintick.h"

namespace benchmark {
namespace {

namespace model = twintick::model;

constexpr int bad_usage = 2;

struct Program {
  std::string name = "bench";
  /// What `Initialize` took for twintick.
  std::vector<std::string> arguments;
  std::string command_line_filter;
  std::string own_filter;
  bool own_filter_is_default = false;
  /// `main` has asked for the filter. It cannot see that of a driver, or `--filter`.
  bool found_no_filter = false;
  bool had_bad_filter = false;
  std::int32_t verbosity = 0;
  bool helping = false;
};

Program& program() {
  static Program instance;
  return instance;
}

int exit_status = 0;

// A `main` written for Google Benchmark returns 0 whatever happened. This runs after the
// destructors of static objects, so nothing of the program's own is cut short.
[[gnu::destructor]] void impose_exit_status() {
  if (exit_status != 0) {
    std::fflush(nullptr);
    std::_Exit(exit_status);
  }
}

void tell(const std::string& line) {
  std::fputs(model::concat(program().name, ": ", line, "\n").c_str(), stderr);
}

int run_twintick() {
  std::vector<char*> argv{program().name.data()};
  for (std::string& argument : program().arguments) {
    argv.push_back(argument.data());
  }
  argv.push_back(nullptr);
  return twintick::run(static_cast<int>(argv.size()) - 1, argv.data());
}

const std::string& current_filter() {
  const Program& self = program();
  const bool yields = self.own_filter.empty() || self.own_filter_is_default;
  return yields && !self.command_line_filter.empty() ? self.command_line_filter : self.own_filter;
}

std::size_t run_pass(const std::string& pattern, bool is_default) {
  std::optional<twintick::gbench::Filter> filter =
      twintick::gbench::make_filter(pattern, is_default);
  if (!filter) {
    tell(model::concat("the filter '", pattern, "' is not a regular expression"));
    program().had_bad_filter = true;
    exit_status = bad_usage;
    return 0;
  }
  twintick::gbench::begin_pass(std::move(*filter));
  // That of all passes so far. It also forgives unknown arguments that `main` chose to go on with.
  const int status = run_twintick();
  exit_status = program().had_bad_filter ? bad_usage : status;
  const std::size_t rows = twintick::gbench::end_pass();
  return status == bad_usage ? 0 : rows;
}

/// For what twintick has left. Under wasm that is every option that `main` adds by itself.
bool drop_google_option(std::string_view argument) {
  constexpr std::array<std::string_view, 18> options{"--benchmark_color",
                                                     "--benchmark_context",
                                                     "--benchmark_counters_tabular",
                                                     "--benchmark_display_aggregates_only",
                                                     "--benchmark_dry_run",
                                                     "--benchmark_enable_random_interleaving",
                                                     "--benchmark_filter",
                                                     "--benchmark_format",
                                                     "--benchmark_list_tests",
                                                     "--benchmark_min_time",
                                                     "--benchmark_min_warmup_time",
                                                     "--benchmark_out",
                                                     "--benchmark_out_format",
                                                     "--benchmark_perf_counters",
                                                     "--benchmark_repetitions",
                                                     "--benchmark_report_aggregates_only",
                                                     "--benchmark_time_unit",
                                                     "--v"};
  const std::string_view name = argument.substr(0, argument.find('='));
  const bool known = std::find(options.begin(), options.end(), name) != options.end();
  if (name == "--v" && name != argument) {
    std::from_chars(argument.data() + name.size() + 1, argument.data() + argument.size(),
                    program().verbosity);
  }
  if (known) {
    twintick::note(model::concat(name, " has no effect"));
  }
  return known;
}

}  // namespace

void PrintDefaultHelp() {
  if (!program().helping) {
    std::puts(model::concat(program().name, " --help lists twintick's options.").c_str());
  }
}

void Initialize(int* argc, char** argv, void (*print_help)()) {
  if (argc == nullptr || argv == nullptr || *argc < 1) {
    return;
  }
  Program& self = program();
  self.name = argv[0];
  self.own_filter_is_default = true;
  for (const std::string& argument : twintick::take_arguments(*argc, argv)) {
    if (constexpr std::string_view flag = "--benchmark_filter="; argument.starts_with(flag)) {
      self.command_line_filter = argument.substr(flag.size());
    }
    self.helping = self.helping || argument == "--help";
    self.arguments.push_back(argument);
  }
  char** const end = std::remove_if(argv + 1, argv + *argc, drop_google_option);
  std::fill(end, argv + *argc, nullptr);
  *argc = static_cast<int>(end - argv);
  if (self.helping) {
    if (print_help != nullptr) {
      print_help();
    }
    std::exit(run_twintick());
  }
}

bool ReportUnrecognizedArguments(int argc, char** argv) {
  for (int index = 1; index < argc; ++index) {
    tell(model::concat("unknown argument '", argv[index], "'; see --help"));
    exit_status = bad_usage;
  }
  return argc > 1;
}

std::size_t RunSpecifiedBenchmarks() {
  return run_pass(program().own_filter, program().own_filter_is_default);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): that is Google Benchmark's signature.
std::size_t RunSpecifiedBenchmarks(std::string filter) {
  return filter == current_filter() ? RunSpecifiedBenchmarks() : run_pass(filter, false);
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file) {
  return RunSpecifiedBenchmarks(display, file, current_filter());
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, std::string filter) {
  return RunSpecifiedBenchmarks(display, nullptr, std::move(filter));
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file,
                                   std::string filter) {
  if (display != nullptr || file != nullptr) {
    twintick::note(
        "a reporter given to RunSpecifiedBenchmarks has no effect; use --format or --out");
  }
  return RunSpecifiedBenchmarks(std::move(filter));
}

void SetBenchmarkFilter(std::string filter) {
  program().own_filter = std::move(filter);
  program().own_filter_is_default = std::exchange(program().found_no_filter, false);
}

std::string GetBenchmarkFilter() {
  program().found_no_filter = current_filter().empty();
  return current_filter();
}

std::int32_t GetBenchmarkVerbosity() {
  return program().verbosity;
}

void AddCustomContext(const std::string& key, const std::string& value) {
  twintick::note(key + ": " + value);
}

void MaybeReenterWithoutASLR(int /*argc*/, char** /*argv*/) {
  twintick::gbench::show_version_1_9();
  twintick::note("MaybeReenterWithoutASLR has no effect: rounds average over memory layouts");
}

}  // namespace benchmark
