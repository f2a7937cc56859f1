#include <utility>

#include "core/options/classic.h"
#include "core/options/commands.h"
#include "core/options/flag_groups.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using Arguments = std::vector<std::string>;
using model::InputError;

const classic::Program* classic_program(const Caller& caller, const std::string& suite) {
  // The core module has the procedures of all built-in suites, whichever bundle it serves.
  return caller.kind == Caller::Kind::Native || caller.built_in ? classic::find(suite) : nullptr;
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

void parse_classic(Invocation& invocation, const Caller& caller, const std::string& name,
                   const Arguments& arguments) {
  const classic::Program* const program =
      invocation.suites.empty() ? nullptr : classic_program(caller, invocation.suites.front());
  if (program == nullptr) {
    throw InputError("only the built-in suites have a classic procedure");
  }
  if (invocation.suites.size() != 1) {
    throw InputError(text::format("classic needs a suite, as in: {} ffis classic", name));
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
  if (!caller.suites.empty() && classic_program(caller, caller.suites.front()) != nullptr) {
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
    parse_classic(invocation, caller, name, arguments);
    return invocation;
  }

  const Usage usage{name, "Measures benchmarks and prints their percentiles.",
                    suite_flags(invocation, caller.kind), footer(caller)};
  read_into(invocation, usage, arguments);
  invocation.plan.list = invocation.plan.list || invocation.list_variants;
  invocation.plan.all = invocation.plan.all || invocation.list_variants;
  return invocation;
}

}  // namespace twintick::options
