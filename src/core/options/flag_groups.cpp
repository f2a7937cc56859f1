#include "core/options/flag_groups.h"

#include <algorithm>

#include "core/report/text/unicode.h"
#include "core/session/selection.h"
#include "model/input_error.h"
#include "model/limits.h"
#include "model/names.h"
#include "text/format.h"

namespace twintick::options {
namespace {

constexpr Range iteration_range{1, static_cast<double>(model::max_iterations)};
constexpr Range round_range{1, model::max_rounds};
constexpr Range second_range{0.001, model::max_seconds, true};

/// `target` is a number, or an optional one, of type `T`.
template <typename T, typename Target>
std::function<void(double)> store(Target& target) {
  return [&target](double value) { target = static_cast<T>(value); };
}

std::function<void(const std::string&)> store(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

Flag google_format_flag(const std::string& name, const std::string& help, std::string& target) {
  return choice_flag(name, help, {"console", "json", "csv"}, [&target](const std::string& value) {
    target = value == "console" ? "table" : value == "json" ? "gbench" : value;
  });
}

/// "0.5", "0.5s", or "100x" for a count of iterations.
void take_min_time(const std::string& value, model::Procedure& procedure) {
  const bool has_suffix = value.ends_with('x') || value.ends_with('s');
  const std::string number = value.substr(0, value.size() - (has_suffix ? 1 : 0));
  if (value.ends_with('x')) {
    procedure.iterations = static_cast<std::uint64_t>(read_number(number, iteration_range));
  } else {
    procedure.min_seconds = read_number(number, {0, model::max_seconds, true});
  }
}

Variable read_variable(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || text.empty()) {
    throw model::InputError("the name is empty; write NAME or NAME=VALUE");
  }
  const bool has_value = equals != std::string::npos;
  return {text.substr(0, equals),
          has_value ? std::optional(text.substr(equals + 1)) : std::nullopt};
}

std::string read_definition(const std::string& given) {
  std::string text = given.substr(given.starts_with("-D") ? 2 : 0);
  text.erase(0, text.find_first_not_of(' '));
  if (const std::size_t equals = text.find('='); equals == 0 || equals == std::string::npos) {
    throw model::InputError("write NAME=VALUE for CMake; a macro for the compiler follows --");
  }
  return text;
}

Flag side_definition_flag(const std::string& side, std::vector<std::string>& target) {
  return {"--" + side + "-define", "As -D, for " + side + " alone", "NAME=VALUE",
          [&target](const std::string& value) { target.push_back(read_definition(value)); },
          Flag::Kind::Repeated};
}

std::string concern_choices() {
  const auto& names = model::names<model::Concern>;
  return report::joined({names.begin(), names.end()}, ", ");
}

model::Concern read_concern(const std::string& name, std::string_view other_choice = "") {
  const auto& names = model::names<model::Concern>;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw model::InputError(
        text::format("'{}' is not one of {}{}", name, concern_choices(), other_choice));
  }
  return static_cast<model::Concern>(found - names.begin());
}

void take_fail_on(const std::string& list, model::PolicyRequest& policy) {
  for (const std::string& name : split_at_commas(list)) {
    if (name == "all") {
      policy.all = true;
    } else {
      policy.fail_on.push_back(name == model::empty_as_nothing ? model::Concern::Empty
                                                               : read_concern(name, " or all"));
    }
  }
}

void add_program_flags(Flags& flags, Invocation& to) {
  const auto add = [&](Flag flag) { flags.push_back(std::move(flag).needing(Subject::Sources)); };
  add(list_flag("--program", "'ROW=EXECUTABLE WORD...'",
                "A row that is one invocation of a program", to.programs));
  add(text_flag("--make", "COMMAND", "Builds the programs, in a copy of the project", to.make));
  add(text_flag("--stdin", "FILE", "The standard input of each program", to.stdin_file)
          .holding(Paths::Whole));
  add(text_flag("--times", "REGEX",
                "A row for each time that a program prints, from the groups name, time and unit; "
                "or catch2 or nanobench",
                to.times));
  add(choice_flag("--checksum", "Of a program: its output and the files that it writes, or less",
                  {"all", "files", "none"}, store(to.checksum)));
}

}  // namespace

void add_measuring_flags(Flags& flags, Invocation& to, Caller::Kind caller) {
  model::Plan& plan = to.plan;
  flags.push_back({"--filter", "Benchmarks whose name has a match, long sweeps included", "REGEX",
                   [&plan](const std::string& value) { plan.filter = value; }});
  flags.push_back(switch_flag("--all", "Also the long sweeps", plan.all).needing(Subject::Bundle));
  flags.push_back(number_flag("--rounds", "N", "Fresh processes per benchmark and target",
                              round_range, store<std::uint32_t>(plan.rounds))
                      .needing(Subject::Bundle));
  flags.push_back(number_flag("--samples", "N", "Samples per round; otherwise calibrated",
                              {1, model::max_samples}, store<std::uint32_t>(plan.procedure.samples))
                      .needing(Subject::Bundle));
  flags.push_back(number_flag("--iterations", "N", "Iterations per sample; otherwise calibrated",
                              iteration_range, store<std::uint64_t>(plan.procedure.iterations))
                      .needing(Subject::Bundle));
  flags.push_back(number_flag("--long-call", "SECONDS",
                              "How far to look for rare work (default: 0.5 for all targets)",
                              {0.001, 60, true}, store<double>(plan.long_call_seconds))
                      .needing(Subject::Bundle));
  flags.push_back(switch_flag("--counters", "Add performance counters", plan.procedure.counters)
                      .needing(Subject::Bundle));
  flags.push_back(switch_flag("--allocations", "Add allocations and their bytes per iteration",
                              plan.procedure.allocations));
  flags.push_back(number_flag("--memory", "MIB",
                              "What one process may allocate (default: a share of what is free)",
                              {1, model::max_memory_mib}, store<std::uint32_t>(plan.memory_mib)));
  flags.push_back(choice_flag("--clock", "The native clock",
                              {"auto", "rdtsc", "cntvct_el0", "clock_gettime"}, store(to.clock)));
  flags.push_back(choice_flag("--pace", "How the wasm main loop turns", {"immediate", "frame"},
                              [&plan](const std::string& value) {
                                plan.procedure.pace =
                                    value == "frame" ? model::Pace::Frame : model::Pace::Immediate;
                              }));
  // Only a parent process can end a benchmark that hangs.
  if (caller != Caller::Kind::Native) {
    flags.push_back(number_flag("--timeout", "SECONDS", "For one benchmark, target and round",
                                second_range, store<double>(plan.timeout_seconds)));
  }
  // A native program's `main` has the command line itself.
  if (caller != Caller::Kind::Native) {
    flags.push_back(
        list_flag("--arg", "TEXT", "An argument for the suite's own main", plan.arguments));
  }
  flags.push_back(text_flag("--out", "FILE", "Save the results", to.out).holding(Paths::Whole));
}

void add_report_flags(Flags& flags, Invocation& to, Caller::Kind caller) {
  std::vector<std::string> formats = report::formats();
  if (caller == Caller::Kind::Twintick) {
    formats.emplace_back("html");
  }
  flags.push_back(choice_flag("--format", "Of standard output", formats, store(to.report.format)));
  flags.push_back(
      switch_flag("--verbose", "With the table, everything else that is known", to.report.verbose));
  flags.push_back(choice_flag("--scale", "Of performance counters", {"none", "K", "M"},
                              store(to.report.scale)));
}

void add_divisor_flags(Flags& flags, Invocation& to) {
  flags.push_back(text_flag("--baseline", "TARGET[/BUILD]",
                            "What ratios divide by (default: native, in the first build)",
                            to.report.baseline));
  flags.push_back(text_flag("--relative-to", "BENCHMARK",
                            "Ratios divide by this benchmark in the same column",
                            to.report.relative_to));
}

void add_target_flags(Flags& flags, Invocation& to) {
  flags.push_back(list_flag("--targets", "A,B,...",
                            "native, node, chromium, firefox, bun or webdriver:URL; each may be "
                            "'LABEL=TARGET ENGINE-FLAGS' (default: the first four, where found)",
                            to.targets));
  flags.push_back(text_flag("--capabilities", "JSON", "For a webdriver: target", to.capabilities));
  flags.push_back(text_flag("--host", "ADDRESS",
                            "An address of this machine that a webdriver: browser can reach",
                            to.host));
}

void add_build_flags(Flags& flags, Invocation& to) {
  flags.push_back(
      {"-D", "A setting for a project's CMake", "NAME=VALUE",
       [&to](const std::string& value) { to.definitions.push_back(read_definition(value)); },
       Flag::Kind::Repeated, false, "define", Subject::Sources});
  flags.push_back(side_definition_flag("native", to.native_definitions).needing(Subject::Sources));
  flags.push_back(side_definition_flag("wasm", to.wasm_definitions).needing(Subject::Sources));
  flags.push_back(text_flag("--preset", "NAME", "A project's configure preset", to.preset)
                      .needing(Subject::Sources));
  flags.push_back(list_flag("--suite", "NAME", "Only this executable of a project", to.suites));
  flags.push_back(list_flag("--data", "FILE", "A file that the benchmarks read", to.data)
                      .needing(Subject::Sources));
  flags.push_back({"--env", "A variable for every target, which a bundle keeps", "NAME[=VALUE]",
                   [&to](const std::string& value) { to.env.push_back(read_variable(value)); },
                   Flag::Kind::Repeated});
  flags.push_back(switch_flag("--threads", "Build the wasm with threads", to.threads)
                      .needing(Subject::Sources));
  flags.push_back(list_flag("--native-flags", "TEXT", "Compiler and linker flags for native alone",
                            to.native_flags)
                      .needing(Subject::Sources)
                      .holding(Paths::InTexts));
  flags.push_back(
      list_flag("--wasm-flags", "TEXT", "Compiler and linker flags for wasm alone", to.wasm_flags)
          .needing(Subject::Sources)
          .holding(Paths::InTexts));
  add_program_flags(flags, to);
}

void add_label_and_config_flags(Flags& flags, Invocation& to) {
  flags.push_back(text_flag("--label", "TEXT", "A name to keep in the results", to.plan.label));
  flags.push_back(text_flag("--config", "FILE", "Settings (default: twintick.toml)", to.config));
}

double read_margin(const std::string& text) {
  return read_number(text, {0, 1000, true}) / 100;
}

void add_margin_flag(Flags& flags, Invocation& to) {
  flags.push_back({"--margin", "A change to tolerate (default: 5, or the saved one)", "PERCENT",
                   [&to](const std::string& value) {
                     to.plan.margin = read_margin(value);
                     to.new_margin = to.plan.margin;
                   },
                   Flag::Kind::Value, true});
}

Flag size_margin_flag(Invocation& to) {
  return {"--size-margin",
          "By how much the size under gzip may grow",
          "PERCENT",
          [&to](const std::string& value) {
            to.plan.policy.size_margin = to.size.margin = read_margin(value);
            to.plan.policy.fail_on.push_back(model::Concern::Size);
          },
          Flag::Kind::Value,
          true};
}

void add_policy_flags(Flags& flags, Invocation& to) {
  model::Plan& plan = to.plan;
  flags.push_back(size_margin_flag(to));
  flags.push_back({"--allow", "Reasons not to exit 1: " + concern_choices(), "A,B,...",
                   [&plan](const std::string& value) {
                     for (const std::string& name : split_at_commas(value)) {
                       plan.policy.allow.push_back(read_concern(name));
                     }
                   },
                   Flag::Kind::Repeated});
  flags.push_back({"--fail-on", "More reasons to exit 1, such as allocations; or all", "A,B,...",
                   [&plan](const std::string& value) { take_fail_on(value, plan.policy); },
                   Flag::Kind::Repeated});
  flags.push_back({"--accept", "These benchmarks fail the gate only with an error", "REGEX",
                   [&plan](const std::string& value) {
                     // An unset variable in a script would otherwise switch the gate off.
                     if (value.empty()) {
                       throw model::InputError("the value is empty");
                     }
                     session::make_matcher("the pattern", value);
                     plan.policy.accept.push_back(value);
                   },
                   Flag::Kind::Repeated});
}

void add_google_benchmark_flags(Flags& flags, Invocation& to) {
  model::Plan& plan = to.plan;
  flags.push_back({"--benchmark_filter", "As --filter; a leading - negates it", "REGEX",
                   [&plan](const std::string& value) {
                     plan.filter = value == "all" ? "" : value;
                     plan.negatable = true;
                   }});
  flags.push_back(switch_flag("--benchmark_list_tests", "As --list", plan.list));
  flags.push_back(google_format_flag("--benchmark_format", "As --format table, gbench or csv",
                                     to.report.format));
  flags.push_back(text_flag("--benchmark_out", "FILE", "Save a report", to.report_out));
  flags.push_back(google_format_flag("--benchmark_out_format", "Of that file (default: json)",
                                     to.report_out_format));
  flags.push_back(number_flag("--benchmark_repetitions", "N", "As --rounds", round_range,
                              store<std::uint32_t>(plan.rounds)));
  flags.push_back({"--benchmark_min_time", "The least time of a row, or a sample's iterations",
                   "SECONDS|Nx",
                   [&plan](const std::string& value) { take_min_time(value, plan.procedure); }});
}

}  // namespace twintick::options
