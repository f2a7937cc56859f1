#include <csignal>
#include <filesystem>
#include <utility>

#include "core/options/check_outputs.h"
#include "core/options/cut.h"
#include "core/options/output.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "model/results_file.h"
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

int measure(const options::Invocation& invocation) {
  PosixDisk disk;
  options::check_outputs(disk, invocation, own_files());
  const Measured measured = measure_standalone(invocation);
  if (invocation.plan.list) {
    print(options::list_text(invocation, measured.selected));
    return options::exit_status::fine;
  }
  // Saving comes first, since a reader that closes the pipe ends this process.
  return finish(options::save_and_conclude(disk, invocation, measured.results,
                                           options::extent_of(measured.results)));
}

int carry_out(const options::Invocation& invocation) {
  switch (invocation.command) {
    case options::Invocation::Command::Help:
      print(invocation.text);
      return options::exit_status::fine;
    case options::Invocation::Command::Report:
      return report_files(invocation);
    default:
      return measure(invocation);
  }
}

int run_by_itself(int argc, char** argv) {
  const std::string name = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "bench";
  const std::vector<std::string> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
  // Past the limit on a file's size, a write then fails and is reported, and leaves no draft.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const options::Caller caller{.kind = options::Caller::Kind::Native,
                                 .name = name,
                                 .suites = {platform::suite_name()},
                                 .screen = screen()};
    return carry_out(options::parse(caller, arguments));
  } catch (const model::InputError& error) {
    tell(name + ": " + report::printable(error.what()) + '\n');
    return options::exit_status::bad_input;
  }
}

}  // namespace

// CMake tells the linker to take the object that has this name.
extern "C" const bool twintick_front_end = entry::install({run_by_itself, take_own_arguments});

}  // namespace twintick::standalone
