#include <algorithm>
#include <optional>
#include <utility>

#include "classic/classic.h"
#include "core/options/commands.h"
#include "core/options/flag_groups.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::app {
namespace {

using Arguments = std::vector<std::string>;
using model::InputError;

std::optional<classic::Program> classic_program(const std::string& suite) {
  for (const auto make : {classic::ffis, classic::bits, classic::yield}) {
    if (classic::Program program = make(); program.suite == suite) {
      return program;
    }
  }
  return std::nullopt;
}

Flag classic_flag(const classic::Flag& flag, classic::Value& value) {
  if (!flag.choices.empty()) {
    return choice_flag(flag.names, flag.help, flag.choices, [&value](const std::string& text) {
      value = {true, 0, text};
    });
  }
  return number_flag(flag.names, "N", flag.help, {flag.min, flag.max, flag.fractional},
                     [&value](double number) {
                       value = {true, number, ""};
                     });
}

void parse_classic(Invocation& invocation, const std::string& name, const Arguments& arguments) {
  if (invocation.suites.size() != 1) {
    throw InputError(text::format("classic needs a suite, as in: {} ffis classic", name));
  }
  const auto program = classic_program(invocation.suites.front());
  if (!program) {
    throw InputError("only the built-in suites have a classic procedure");
  }
  std::vector<classic::Value> values(program->flags.size());
  Usage usage{name + " classic", program->description, {}, ""};
  for (std::size_t index = 0; index < values.size(); ++index) {
    usage.flags.push_back(classic_flag(program->flags[index], values[index]));
  }
  if (!read_into(invocation, usage, arguments)) {
    return;
  }
  classic::Job job = program->make_job(values);
  invocation.command = Invocation::Command::Classic;
  invocation.plan = std::move(job.plan);
  invocation.text = std::move(job.preamble);
  invocation.ticker = job.ticker;
  invocation.classic_text = std::move(job.render);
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
  if (std::any_of(caller.suites.begin(), caller.suites.end(), classic_program)) {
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
  invocation.plan.list = invocation.plan.list || invocation.list_variants;
  invocation.plan.all = invocation.plan.all || invocation.list_variants;
  return invocation;
}

}  // namespace twintick::app
