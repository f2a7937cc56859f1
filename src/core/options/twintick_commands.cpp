#include <algorithm>
#include <array>

#include "core/options/commands.h"
#include "core/options/flag_groups.h"
#include "core/report/report.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using Command = Invocation::Command;
using Arguments = std::vector<std::string>;
using model::InputError;

constexpr auto caller = Caller::Kind::Twintick;
constexpr double default_timeout_seconds = 60;
constexpr const char* compiler_footer = "Compiler flags follow --.";

void take_compiler_flags(Arguments& arguments, Invocation& invocation) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end()) {
    invocation.compiler_flags.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
}

/// What `run` and `compare` share.
bool read_measuring_command(Invocation& invocation, Usage& usage, Arguments& arguments) {
  invocation.plan.timeout_seconds = default_timeout_seconds;
  add_target_flags(usage.flags, invocation);
  add_measuring_flags(usage.flags, invocation, caller);
  add_report_flags(usage.flags, invocation, caller);
  add_build_flags(usage.flags, invocation);
  take_compiler_flags(arguments, invocation);
  return read_into(invocation, usage, arguments);
}

void parse_run(Invocation& invocation, Arguments& arguments) {
  Usage usage{
      "twintick run", "Builds if needed, measures in lock-step, reports.", {}, compiler_footer};
  usage.flags.push_back(list_flag("INPUT", "",
                                  "C++ files, a CMake project or a bundle (default: built-in)",
                                  invocation.inputs));
  usage.flags.push_back(switch_flag("--list", "Only print the names", invocation.plan.list));
  usage.flags.push_back(switch_flag("--quick", "A first look: one short round, and no intervals",
                                    invocation.plan.procedure.quick));
  usage.flags.push_back(switch_flag("--watch", "Run again on every save", invocation.watch));
  add_baseline_flag(usage.flags, invocation);
  read_measuring_command(invocation, usage, arguments);
  invocation.plan.baseline = invocation.report.baseline;
}

void parse_compare(Invocation& invocation, Arguments& arguments) {
  Usage usage{
      "twintick compare", "Gives a verdict for each benchmark and target.", {}, compiler_footer};
  usage.flags.push_back(list_flag(
      "SIDE", "", "OLD and NEW: C++ files, projects, bundles or results files", invocation.inputs));
  usage.flags.push_back(number_flag("--margin", "PERCENT", "A change to tolerate (default: 5)",
                                    {0, 1000, true},
                                    [&](double value) { invocation.plan.margin = value / 100; }));
  if (read_measuring_command(invocation, usage, arguments) && invocation.inputs.size() != 2) {
    throw InputError(
        text::format("compare takes two sides, OLD and NEW, not {}", invocation.inputs.size()));
  }
  if (invocation.report.format != "html") {
    report::check_options(invocation.report, true);
  }
}

void parse_build(Invocation& invocation, Arguments& arguments) {
  Usage usage{"twintick build", "Makes a bundle that runs without twintick.", {}, compiler_footer};
  usage.flags.push_back(list_flag("INPUT", "", "C++ files or a CMake project", invocation.inputs));
  usage.flags.push_back(
      text_flag("-o,--output", "DIR", "The bundle's folder", invocation.output_folder));
  add_build_flags(usage.flags, invocation);
  take_compiler_flags(arguments, invocation);
  if (read_into(invocation, usage, arguments) &&
      (invocation.inputs.empty() || invocation.output_folder.empty())) {
    throw InputError("build needs sources and a folder: twintick build FILE.cpp -o DIR");
  }
}

void parse_serve(Invocation& invocation, Arguments& arguments) {
  Usage usage{"twintick serve", "Serves a bundle's page, read-only and isolated.", {}, ""};
  usage.flags.push_back(list_flag("BUNDLE", "", "Default: the built-in one", invocation.inputs));
  usage.flags.push_back(
      text_flag("--host", "ADDRESS", "Listen here, not on loopback", invocation.host));
  usage.flags.push_back(
      number_flag("--port", "N", "Default: 8080; 0 takes a free one", {0, 65535},
                  [&](double value) { invocation.port = static_cast<std::uint32_t>(value); }));
  if (read_into(invocation, usage, arguments) && invocation.inputs.size() > 1) {
    throw InputError("serve takes one bundle");
  }
}

struct Entry {
  const char* name;
  Command command;
  void (*parse)(Invocation&, Arguments&);
};

constexpr std::array<Entry, 4> entries{{
    {"run", Command::Run, parse_run},
    {"compare", Command::Compare, parse_compare},
    {"build", Command::Build, parse_build},
    {"serve", Command::Serve, parse_serve},
}};

}  // namespace

Invocation parse_twintick(Arguments arguments) {
  Invocation invocation;
  for (const Entry& entry : entries) {
    if (take_word(arguments, entry.name)) {
      invocation.command = entry.command;
      entry.parse(invocation, arguments);
      return invocation;
    }
  }
  throw InputError("unknown command; see twintick --help");
}

}  // namespace twintick::options
