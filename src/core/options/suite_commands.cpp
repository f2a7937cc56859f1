#include <algorithm>

#include "core/options/commands.h"
#include "core/options/flag_groups.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using Arguments = std::vector<std::string>;
using model::InputError;

/// That of the first suite; null if it has none.
const FrontEnd* front_end_of(const std::vector<std::string>& suites) {
  const auto found =
      std::ranges::find(front_ends(), suites.empty() ? "" : suites[0], &FrontEnd::suite);
  return found == front_ends().end() ? nullptr : &*found;
}

void parse_classic(Invocation& invocation, const std::string& name, const Arguments& arguments) {
  const FrontEnd* const front_end = front_end_of(invocation.suites);
  if (front_end == nullptr) {
    throw InputError("only the built-in suites have a classic procedure");
  }
  if (invocation.suites.size() != 1) {
    throw InputError(text::format("classic needs a suite, as in: {} ffis classic", name));
  }
  invocation.command = Invocation::Command::Classic;
  front_end->parse(invocation, name + " classic", arguments);
}

std::string footer(const Caller& caller) {
  std::string suites;
  for (const std::string& suite : caller.suites) {
    suites += suites.empty() ? suite : '|' + suite;
  }
  const std::string name = caller.name + (caller.suites.size() > 1 ? " " + suites : "");
  std::string text = text::format("Also:\n  {} report RESULTS.json [--format F]\n", caller.name);
  if (caller.suites.size() > 1) {
    text += text::format("  {} [OPTIONS]\n", name);
  }
  if (front_end_of(caller.suites) != nullptr) {
    text += text::format("  {} classic --help\n", name);
  }
  return text;
}

}  // namespace

Flags suite_flags(Invocation& invocation, Caller::Kind caller) {
  Flags flags;
  flags.push_back(switch_flag("--list", "Only print the names", invocation.plan.list));
  flags.push_back(switch_flag("--list-variants", "Only print the wasm builds that it needs",
                              invocation.list_variants));
  add_measuring_flags(flags, invocation, caller);
  add_report_flags(flags, invocation, caller);
  add_google_benchmark_flags(flags, invocation);
  return flags;
}

Invocation parse_suite_program(const Caller& caller, Arguments arguments) {
  Invocation invocation;
  invocation.suites = caller.suites;
  std::string name = caller.name;
  for (const std::string& suite : caller.suites) {
    if (caller.kind == Caller::Kind::Wasm && take_word(arguments, suite)) {
      invocation.suites = {suite};
      name += ' ' + suite;
      break;
    }
  }
  if (take_word(arguments, "report")) {
    return parse_report(caller, arguments);
  }
  if (take_word(arguments, "classic")) {
    parse_classic(invocation, name, arguments);
    return invocation;
  }

  const Usage usage{name, "Measures benchmarks and prints their percentiles.",
                    suite_flags(invocation, caller.kind), footer(caller)};
  read_into(invocation, usage, arguments);
  if (caller.kind == Caller::Kind::Wasm && invocation.clock != "auto") {
    throw InputError("--clock chooses a native clock; wasm has only emscripten_get_now");
  }
  invocation.plan.list = invocation.plan.list || invocation.list_variants;
  invocation.plan.all = invocation.plan.all || invocation.list_variants;
  return invocation;
}

}  // namespace twintick::options
