#include <filesystem>
#include <utility>

#include "core/options/output.h"
#include "core/report/unicode.h"
#include "model/input_error.h"
#include "runner/entry/native.h"
#include "runner/platform/build_identity.h"
#include "standalone/files.h"
#include "standalone/standalone.h"
#include "standalone/streams.h"
#include "standalone/take_arguments.h"

namespace twintick::app {
namespace {

int finish(const Invocation& invocation, const model::Results& results) {
  const Output output = conclude(invocation, results);
  print(output.text);
  tell(output.diagnostics);
  return output.status;
}

int report_files(const Invocation& invocation) {
  std::vector<report::NamedResults> runs;
  runs.reserve(invocation.inputs.size());
  for (const std::string& path : invocation.inputs) {
    runs.push_back({path, load_results(path)});
  }
  return finish(invocation, report::join(std::move(runs)));
}

void save_files(const Invocation& invocation, const model::Results& results) {
  if (!invocation.out.empty()) {
    save(invocation.out, report::render(results, {"json", "none", ""}).text);
  }
  if (!invocation.report_out.empty()) {
    report::Options options = invocation.report;
    options.format = invocation.report_out_format;
    save(invocation.report_out, report::render(results, options).text);
  }
}

int measure(const Invocation& invocation) {
  for (const std::string& path : {invocation.out, invocation.report_out}) {
    if (!path.empty()) {
      check_writable(path);
    }
  }
  const Measured measured = measure_standalone(invocation);
  if (invocation.plan.list) {
    print(list_text(invocation, measured.selected));
    return exit_status::fine;
  }
  // Saving comes first, since a reader that closes the pipe ends this process. If it fails, the
  // report is all that is left.
  try {
    save_files(invocation, measured.results);
  } catch (const model::InputError&) {
    finish(invocation, measured.results);
    throw;
  }
  return finish(invocation, measured.results);
}

int carry_out(const Invocation& invocation) {
  switch (invocation.command) {
    case Invocation::Command::Help:
      print(invocation.text);
      return exit_status::fine;
    case Invocation::Command::Report:
      return report_files(invocation);
    default:
      return measure(invocation);
  }
}

int run_by_itself(int argc, char** argv) {
  const std::string name = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "bench";
  const std::vector<std::string> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
  try {
    const Caller caller{Caller::Kind::Native, name, {platform::suite_name()}};
    return carry_out(parse(caller, arguments));
  } catch (const model::InputError& error) {
    tell(name + ": " + report::printable(error.what()) + '\n');
    return exit_status::bad_input;
  }
}

}  // namespace

// CMake tells the linker to take the object that has this name.
extern "C" const bool twintick_front_end = entry::install({run_by_itself, take_own_arguments});

}  // namespace twintick::app
