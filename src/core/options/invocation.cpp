#include "core/options/invocation.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/options/commands.h"
#include "core/options/flag_groups.h"
#include "core/report/text/unicode.h"
#include "core/session/selection.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

report::Terminal terminal_for(const Screen& screen) {
  report::Terminal terminal{screen.is_terminal ? screen.columns : 0,
                            screen.is_terminal && screen.no_color.empty() && screen.term != "dumb"};
  // What is not a number leaves the width as it is.
  const std::string& asked = screen.columns_variable;
  std::from_chars(asked.data(), asked.data() + asked.size(), terminal.width);
  return terminal;
}

Usage report_usage(const Caller& caller, Invocation& invocation) {
  Usage usage{caller.name + " report", "Reports from saved results; several side by side.", {}, ""};
  usage.flags.push_back(list_flag("RESULTS.json", "", "Results files", invocation.inputs));
  add_report_flags(usage.flags, invocation, caller.kind);
  add_divisor_flags(usage.flags, invocation);
  usage.flags.push_back({"--filter", "Only benchmarks whose name has a match", "REGEX",
                         [&](const std::string& value) { invocation.plan.filter = value; }});
  usage.flags.push_back(list_flag("--targets", "A,B,...", "Only these", invocation.targets));
  add_margin_flag(usage.flags, invocation);
  add_policy_flags(usage.flags, invocation);
  return usage;
}

std::vector<std::string> commands_with(const std::string& option) {
  Invocation scratch;
  std::vector<Usage> usages = twintick_usages(scratch);
  usages.push_back(report_usage({.name = "twintick"}, scratch));
  usages.push_back({"a bundle's programs", "", suite_flags(scratch, Caller::Kind::Wasm), ""});
  std::vector<std::string> names;
  for (const Usage& usage : usages) {
    const auto is_it = [&](const Flag& flag) {
      return std::ranges::count(split_at_commas(flag.names), option) > 0;
    };
    if (option.starts_with('-') && std::ranges::any_of(usage.flags, is_it)) {
      names.push_back(usage.name);
    }
  }
  return names;
}

}  // namespace

std::string generator() {
  return "twintick " TWINTICK_VERSION;
}

std::vector<FrontEnd>& front_ends() {
  static std::vector<FrontEnd> linked;
  return linked;
}

bool read_into(Invocation& invocation, const Usage& usage,
               const std::vector<std::string>& arguments) {
  try {
    invocation.text = read_flags(usage, arguments);
  } catch (const UnknownOption& unknown) {
    const std::vector<std::string> others = commands_with(unknown.name);
    if (others.empty()) {
      throw;
    }
    throw model::InputError(text::format("{} does not take {}; it is for {}", usage.name,
                                         unknown.name, report::joined(others, ", ")));
  }
  if (!invocation.text.empty()) {
    invocation.command = Invocation::Command::Help;
  }
  return invocation.text.empty();
}

bool take_word(std::vector<std::string>& arguments, const std::string& word) {
  const bool found = !arguments.empty() && arguments.front() == word;
  if (found) {
    arguments.erase(arguments.begin());
  }
  return found;
}

Invocation parse_report(const Caller& caller, const std::vector<std::string>& arguments) {
  Invocation invocation;
  invocation.command = Invocation::Command::Report;
  const Usage usage = report_usage(caller, invocation);
  if (read_into(invocation, usage, arguments) && invocation.inputs.empty()) {
    throw model::InputError("report needs a results file, as saved by --out");
  }
  return invocation;
}

Invocation parse(const Caller& caller, std::vector<std::string> arguments) {
  Invocation invocation;
  if (take_word(arguments, "--version")) {
    invocation.command = Invocation::Command::Help;
    invocation.text = generator() + '\n';
    return invocation;
  }
  if (take_word(arguments, "report")) {
    invocation = parse_report(caller, arguments);
  } else if (caller.kind == Caller::Kind::Twintick) {
    invocation = parse_twintick(caller, std::move(arguments));
  } else {
    invocation = parse_suite_program(caller, std::move(arguments));
  }
  // Refused after measuring, it would cost the results.
  if (invocation.command == Invocation::Command::Run && invocation.report.format == "speedscope") {
    throw model::InputError("--format speedscope needs profiles; measure with twintick explain");
  }
  invocation.report.terminal = terminal_for(caller.screen);
  // A bad filter is refused before anything is built or launched.
  session::make_selector(invocation.plan);
  return invocation;
}

}  // namespace twintick::options
