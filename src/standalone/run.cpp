#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iterator>
#include <optional>
#include <utility>

#include "core/options/check_outputs.h"
#include "core/options/cut.h"
#include "core/options/output.h"
#include "core/report/text/unicode.h"
#include "core/session/ledger.h"
#include "model/input_error.h"
#include "model/results_file.h"
#include "runner/api/registry.h"
#include "runner/entry/native.h"
#include "runner/platform/build_identity.h"
#include "runner/platform/native/system.h"
#include "standalone/posix_disk.h"
#include "standalone/standalone.h"
#include "standalone/streams.h"
#include "standalone/take_arguments.h"
#include "text/format.h"

namespace twintick::standalone {
namespace {

/// Each pass of a `main` prints its own report, as with Google Benchmark, since nobody knows which
/// is the last. The saved files and the exit status are those of all so far.
struct Passes {
  Passes() = default;
  Passes(const Passes&) = delete;
  Passes& operator=(const Passes&) = delete;
  ~Passes() {
    if (!status) {
      tell(nothing_selected);
    }
  }

  const model::Results& add(const model::Results& more) {
    if (!results) {
      return results.emplace(more);
    }
    std::ranges::copy(more.benchmarks, std::back_inserter(results->benchmarks));
    std::ranges::copy(more.measurements, std::back_inserter(results->measurements));
    std::ranges::copy_if(more.notes, std::back_inserter(results->notes), [&](const auto& note) {
      return std::ranges::count(results->notes, note) == 0;
    });
    if (results->targets.front().modules.empty()) {
      results->targets = more.targets;
    }
    results->interrupted = more.interrupted;
    return *results;
  }

  std::optional<model::Results> results;
  /// Empty while no pass has had a row that was asked for.
  std::optional<int> status;
  std::string nothing_selected;
  /// The later ones have nothing to do.
  bool over = false;
};

int finish(const options::Output& output) {
  try {
    print(output.text);
  } catch (const model::InputError& error) {
    throw model::InputError(report::joined({error.what(), output.refusal}, "; "));
  }
  tell(output.diagnostics);
  if (!output.refusal.empty()) {
    throw model::InputError(output.refusal);
  }
  return output.status;
}

model::Results load_results(const std::string& path) {
  PosixDisk disk;
  try {
    model::check_results_size(path, disk.examine(path).bytes);
    // A pipe has no size. One byte past the limit is enough for the reader to refuse it.
    return model::read_results(path, disk.read_start(path, model::max_results_bytes + 1));
  } catch (const options::DiskError& error) {
    throw model::InputError(text::format("{}: cannot read it: {}", path, error.what()));
  }
}

int report_files(const options::Invocation& invocation) {
  std::vector<report::NamedResults> runs;
  runs.reserve(invocation.inputs.size());
  for (const std::string& path : invocation.inputs) {
    runs.push_back({path, load_results(path)});
  }
  model::Results results = report::join(std::move(runs));
  options::cut(results, invocation);
  return finish(options::conclude(invocation, results));
}

/// This program, and its bundle if it is in one.
std::vector<std::string> own_files() {
  const std::filesystem::path program = platform::own_executable();
  std::error_code ignored;
  if (std::filesystem::exists(program.parent_path() / "twintick.json", ignored)) {
    return {program, program.parent_path()};
  }
  return {program};
}

int measure(const options::Invocation& invocation, Passes& passes) {
  PosixDisk disk;
  options::check_outputs(disk, invocation, own_files());
  const Measured measured = measure_standalone(invocation);
  if (invocation.plan.list) {
    print(options::list_text(invocation, measured.selected));
    return options::exit_status::fine;
  }
  // Saving comes first, since a reader that closes the pipe ends this process.
  const model::Results& all = passes.add(measured.results);
  options::Output output =
      options::save_and_conclude(disk, invocation, all, options::extent_of(all));
  if (all.benchmarks.size() > measured.results.benchmarks.size()) {
    output.text = options::conclude(invocation, measured.results).text;
  }
  return finish(output);
}

int carry_out(const options::Invocation& invocation, Passes& passes) {
  using Command = options::Invocation::Command;
  passes.over = invocation.command == Command::Help || invocation.command == Command::Report;
  switch (invocation.command) {
    case Command::Help:
      print(invocation.text);
      return options::exit_status::fine;
    case Command::Report:
      return report_files(invocation);
    default:
      return measure(invocation, passes);
  }
}

int run_pass(int argc, char** argv, Passes& passes) {
  const std::string name = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "bench";
  const std::vector<std::string> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
  const auto complaint = [&name](const model::InputError& error) {
    return name + ": " + report::printable(error.what()) + '\n';
  };
  // Past the limit on a file's size, a write then fails and is reported, and leaves no draft.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const options::Caller caller{.kind = options::Caller::Kind::Native,
                                 .name = name,
                                 .suites = {platform::suite_name()},
                                 .screen = screen()};
    passes.status = carry_out(options::parse(caller, arguments), passes);
  } catch (const session::NothingSelected& error) {
    passes.nothing_selected = complaint(error);
  } catch (const model::InputError& error) {
    tell(complaint(error));
    passes.status = options::exit_status::bad_input;
  }
  passes.over = passes.over || passes.status > options::exit_status::failed;
  return passes.status.value_or(options::exit_status::bad_input);
}

int run_by_itself(int argc, char** argv) {
  static Passes of_main;
  Passes only;
  Passes& passes = api::pass().may_have_more ? of_main : only;
  return passes.over ? passes.status.value_or(0) : run_pass(argc, argv, passes);
}

}  // namespace

// CMake tells the linker to take the object that has this name.
extern "C" const bool twintick_front_end = entry::install({run_by_itself, take_own_arguments});

}  // namespace twintick::standalone
