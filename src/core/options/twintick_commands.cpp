#include <algorithm>
#include <array>
#include <regex>

#include "core/options/choices.h"
#include "core/options/commands.h"
#include "core/options/explain_hint.h"
#include "core/options/flag_groups.h"
#include "core/report/report.h"
#include "core/session/policy.h"
#include "core/session/selection.h"
#include "model/input_error.h"
#include "model/limits.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using Command = Invocation::Command;
using Arguments = std::vector<std::string>;
using model::InputError;

constexpr auto own_kind = Caller::Kind::Twintick;
constexpr double default_timeout_seconds = 60;
constexpr const char* compiler_footer = "Compiler flags follow --.";

Flag sources_flag(std::string name, std::string help, Invocation& invocation) {
  Flag flag = list_flag(std::move(name), "", std::move(help), invocation.inputs);
  flag.key = "sources";
  return std::move(flag).holding(Paths::Whole);
}

/// What follows "--".
Flag compiler_flag(Invocation& invocation) {
  Flag flag = list_flag("", "", "", invocation.compiler_flags);
  flag.key = "flags";
  return std::move(flag).needing(Subject::Sources).holding(Paths::InWords);
}

Flag builds_flag(Invocation& invocation) {
  return list_flag("--build", "LABEL=WORDS",
                   "One more build, as columns of its own. A word is a flag, CXX=PROGRAM, CXX=sdk "
                   "(Emscripten's clang), EMSDK=DIR, REV=REVISION or CMAKE:NAME=VALUE",
                   invocation.builds)
      .needing(Subject::BuiltIn)
      .holding(Paths::InBuilds);
}

Flag quick_flag(Invocation& invocation) {
  return switch_flag("--quick", "A first look: one short round, and no intervals",
                     invocation.plan.procedure.quick);
}

Flag watch_flag(Invocation& invocation) {
  return switch_flag("--watch", "Run again on every save", invocation.watch)
      .needing(Subject::Sources);
}

Flag shard_flag(Invocation& invocation) {
  const auto take = [&](const std::string& value) {
    std::smatch parts;
    const bool is_pair = std::regex_match(value, parts, std::regex("([0-9]{1,9})/([0-9]{1,9})"));
    const auto part = [&](int at) { return static_cast<std::uint32_t>(std::stoul(parts[at])); };
    if (!is_pair || part(1) < 1 || part(1) > part(2) || part(2) > model::max_shards) {
      throw InputError(text::format(
          "'{}' is not I/N, with I from 1 to N and N at most {}; 2/4 is the second of four", value,
          model::max_shards));
    }
    invocation.plan.shards = {{part(1)}, part(2)};
  };
  return Flag{"--shard", "Only the I-th of N parts; twintick report joins them", "I/N", take}
      .needing(Subject::Bundle);
}

/// For a command whose report is not of results.
Flag own_format_flag(Invocation& invocation) {
  return choice_flag("--format", "Of standard output", {"table", "csv", "md", "json", "html"},
                     [&](const std::string& value) { invocation.report.format = value; });
}

/// What all commands share that measure.
void add_measuring_command_flags(Usage& usage, Invocation& invocation) {
  invocation.plan.timeout_seconds = default_timeout_seconds;
  add_target_flags(usage.flags, invocation);
  add_measuring_flags(usage.flags, invocation, own_kind);
  add_report_flags(usage.flags, invocation, own_kind);
  add_build_flags(usage.flags, invocation);
  add_label_and_config_flags(usage.flags, invocation);
}

void check_verdict_format(const Invocation& invocation) {
  if (invocation.report.format != "html") {
    report::check_options(invocation.report, true);
  }
}

Usage run_usage(Invocation& invocation) {
  Usage usage{
      "twintick run", "Builds if needed, measures in lock-step, reports.", {}, compiler_footer};
  usage.flags.push_back(sources_flag(
      "INPUT", "C++ files, a CMake project or a bundle (default: built-in)", invocation));
  usage.flags.push_back(switch_flag("--list", "Only print the names", invocation.plan.list));
  usage.flags.push_back(shard_flag(invocation));
  usage.flags.push_back(quick_flag(invocation));
  usage.flags.push_back(watch_flag(invocation));
  add_divisor_flags(usage.flags, invocation);
  usage.flags.push_back(builds_flag(invocation));
  add_measuring_command_flags(usage, invocation);
  return usage;
}

void finish_run(Invocation& invocation) {
  if (invocation.plan.list && invocation.watch) {
    throw InputError("--watch needs a run, not --list");
  }
  invocation.plan.baseline = invocation.report.baseline;
  invocation.plan.relative_to = invocation.report.relative_to;
}

Usage compare_usage(Invocation& invocation) {
  Usage usage{
      "twintick compare", "Gives a verdict for each benchmark and target.", {}, compiler_footer};
  usage.flags.push_back(sources_flag(
      "SIDE",
      "OLD and NEW: C++ files, projects, bundles or results files; with --base, the sources",
      invocation));
  usage.flags.push_back(
      text_flag("--base", "REV", "OLD is this git revision of the sources", invocation.base));
  add_margin_flag(usage.flags, invocation);
  add_policy_flags(usage.flags, invocation);
  usage.flags.push_back(shard_flag(invocation));
  usage.flags.push_back(builds_flag(invocation));
  add_measuring_command_flags(usage, invocation);
  return usage;
}

void finish_compare(Invocation& invocation) {
  invocation.plan.policy.usual = true;
  session::collect_checked_figures(invocation.plan);
  if (!invocation.base.empty() && invocation.inputs.empty()) {
    throw InputError("compare --base needs the sources: C++ files or a CMake project");
  }
  if (invocation.base.empty() && invocation.inputs.size() != 2) {
    throw InputError(text::format("compare takes two sides, OLD and NEW, not {}; or --base REV",
                                  invocation.inputs.size()));
  }
  check_verdict_format(invocation);
}

Usage bisect_usage(Invocation& invocation) {
  Usage usage{"twintick bisect",
              "Finds the commit that made benchmarks slower, or larger.",
              {},
              compiler_footer};
  usage.flags.push_back(sources_flag("INPUT", "C++ files or a CMake project", invocation));
  usage.flags.push_back(text_flag("--good", "REV", "A revision that is fast", invocation.good));
  usage.flags.push_back(text_flag("--bad", "REV", "A later one that is slow", invocation.bad));
  add_margin_flag(usage.flags, invocation);
  usage.flags.push_back(size_margin_flag(invocation));
  add_measuring_command_flags(usage, invocation);
  return usage;
}

void finish_bisect(Invocation& invocation) {
  if (invocation.good.empty() || invocation.bad.empty() || invocation.inputs.empty()) {
    throw InputError(
        "bisect needs two revisions and sources: twintick bisect --good REV --bad REV FILE.cpp");
  }
  check_verdict_format(invocation);
}

Usage history_usage(Invocation& invocation) {
  Usage usage{"twintick history",
              "Measures the commits that its file lacks, and reports their steps and drift.",
              {},
              compiler_footer};
  Flags& flags = usage.flags;
  model::HistoryRequest& history = invocation.history;
  flags.push_back(sources_flag("INPUT", "C++ files or a CMake project", invocation));
  flags.push_back(text_flag("--from", "REV", "The first commit to measure; without it, only report",
                            history.from));
  flags.push_back(text_flag("--to", "REV", "The last commit (default: HEAD)", history.to));
  flags.push_back(text_flag("--file", "FILE", "Default: twintick-history.jsonl", history.file)
                      .holding(Paths::Whole));
  flags.push_back(number_flag("--least-step", "PERCENT", "The least step to name (default: 1.5)",
                              {0.1, 1000, true},
                              [&](double value) { history.least_step = value / 100; }));
  add_measuring_command_flags(usage, invocation);
  // The file keeps what is measured, always with allocations, and only of local targets.
  std::erase_if(flags, [](const Flag& flag) {
    constexpr auto idle = std::to_array<std::string_view>(
        {"--out", "--label", "--counters", "--scale", "--capabilities", "--host"});
    return std::ranges::count(idle, flag.names) > 0;
  });
  *std::ranges::find(flags, "--format", &Flag::names) = own_format_flag(invocation);
  return usage;
}

void finish_history(Invocation& invocation) {
  if (invocation.history.from.empty()) {
    return;
  }
  if (invocation.inputs.empty()) {
    throw InputError("history --from needs the sources: twintick history --from REV FILE.cpp");
  }
  if (invocation.plan.rounds && *invocation.plan.rounds < model::least_history_rounds) {
    throw InputError(
        text::format("--rounds: a point of a history needs {} or more for its interval",
                     model::least_history_rounds));
  }
}

Usage explain_usage(Invocation& invocation) {
  Usage usage{"twintick explain",
              "Shows each function's time in every column, and why one is slower.",
              {},
              compiler_footer};
  usage.flags.push_back(
      sources_flag("INPUT", "C++ files or a CMake project (default: built-in)", invocation));
  usage.flags.push_back(
      switch_flag("--asm", "Add the code of the hottest function", invocation.plan.disassemble));
  usage.flags.push_back(
      text_flag("--profile", "FILE", "Save the profiles for speedscope", invocation.report_out)
          .holding(Paths::Whole));
  usage.flags.push_back(
      text_flag("--base", "REV", "Set the sources against this git revision", invocation.base));
  usage.flags.push_back(
      text_flag("--old", "SOURCE", "Set them against this file or project", invocation.old)
          .holding(Paths::Whole));
  usage.flags.push_back(quick_flag(invocation));
  usage.flags.push_back(watch_flag(invocation));
  add_divisor_flags(usage.flags, invocation);
  usage.flags.push_back(builds_flag(invocation));
  add_measuring_command_flags(usage, invocation);
  return usage;
}

void finish_explain(Invocation& invocation) {
  const std::array unused{invocation.builds.empty(), invocation.base.empty(),
                          invocation.old.empty()};
  if (std::ranges::count(unused, false) > 1) {
    throw InputError("explain takes only one of --build, --base and --old");
  }
  if (!invocation.old.empty() && invocation.inputs.empty()) {
    throw InputError("explain --old needs the new sources too");
  }
  invocation.plan.baseline = invocation.report.baseline;
  invocation.plan.relative_to = invocation.report.relative_to;
  invocation.plan.procedure.profile = true;
  invocation.report_out_format = "speedscope";
}

void add_size_flags(Flags& flags, Invocation& invocation) {
  model::SizeRequest& size = invocation.size;
  const auto& groupings = model::grouping_names;
  flags.push_back(choice_flag("--by", "The rows (default: function)",
                              {groupings.begin(), groupings.end()}, [&](const std::string& value) {
                                size.by = static_cast<model::Grouping>(
                                    std::ranges::find(groupings, value) - groupings.begin());
                              }));
  flags.push_back({"--why", "What keeps the matching functions in the file", "REGEX",
                   [&](const std::string& value) {
                     if (value.empty()) {
                       throw InputError("the value is empty");
                     }
                     session::make_matcher("the pattern", value);
                     size.why = value;
                   }});
  flags.push_back(size_margin_flag(invocation));
  flags.push_back(list_flag("--names", "FILE",
                            "For a built file: its twin with names, or its linker's map",
                            size.names)
                      .holding(Paths::Whole));
  flags.push_back(number_flag(
      "--brotli", "QUALITY", "Default: 11, or 9 if a file has more than 1.5 MB", {0, 11},
      [&](double value) { size.brotli_quality = static_cast<std::uint32_t>(value); }));
  flags.push_back(own_format_flag(invocation));
  flags.push_back(switch_flag("--verbose", "Every row", invocation.report.verbose));
}

Usage size_usage(Invocation& invocation) {
  Usage usage{"twintick size",
              "Shows where the bytes are in what ships, or what has grown.",
              {},
              compiler_footer};
  Flags& flags = usage.flags;
  flags.push_back(
      sources_flag("INPUT", "C++ files, a project, or built wasm and ELF files", invocation));
  flags.push_back(
      text_flag("--base", "REV", "Set the sources against this git revision", invocation.base)
          .needing(Subject::Sources));
  flags.push_back(
      text_flag("--old", "SOURCE", "Set them against this file or project", invocation.old)
          .holding(Paths::Whole));
  add_size_flags(flags, invocation);
  flags.push_back(list_flag("--targets", "A,B,...",
                            "native, and wasm or any engine (default: both)", invocation.targets));
  flags.push_back(builds_flag(invocation));
  add_build_flags(flags, invocation);
  add_label_and_config_flags(flags, invocation);
  // Nothing runs, and nothing is kept.
  std::erase_if(flags, [](const Flag& flag) {
    constexpr auto idle =
        std::to_array<std::string_view>({"--env", "--stdin", "--times", "--checksum", "--label"});
    return std::ranges::count(idle, flag.names) > 0;
  });
  std::ranges::find(flags, "--suite", &Flag::names)->needs = Subject::Sources;
  return usage;
}

void finish_size(Invocation& invocation) {
  if (invocation.inputs.empty()) {
    throw InputError("size needs C++ files, a project, or a built file: twintick size app.wasm");
  }
  if (!invocation.base.empty() && !invocation.old.empty()) {
    throw InputError("size takes only one of --base and --old");
  }
  if (invocation.size.margin && invocation.base.empty() && invocation.old.empty()) {
    throw InputError("--size-margin needs an old side: --base REV or --old SOURCE");
  }
}

Usage build_usage(Invocation& invocation) {
  Usage usage{"twintick build", "Makes a bundle that runs without twintick.", {}, compiler_footer};
  usage.flags.push_back(sources_flag("INPUT", "C++ files or a CMake project", invocation));
  usage.flags.push_back(
      text_flag("-o,--output", "DIR", "The bundle's folder", invocation.output_folder)
          .holding(Paths::Whole));
  add_build_flags(usage.flags, invocation);
  add_label_and_config_flags(usage.flags, invocation);
  return usage;
}

void finish_build(Invocation& invocation) {
  if (invocation.inputs.empty() || invocation.output_folder.empty()) {
    throw InputError("build needs sources and a folder: twintick build FILE.cpp -o DIR");
  }
}

Usage serve_usage(Invocation& invocation) {
  Usage usage{"twintick serve", "Serves a bundle's page, read-only and isolated.", {}, ""};
  usage.flags.push_back(list_flag(
      "BUNDLE", "", "Or its index.html alone. Default: the built-in one", invocation.inputs));
  usage.flags.push_back(
      text_flag("--host", "ADDRESS", "Listen here, not on loopback", invocation.host));
  usage.flags.push_back(
      number_flag("--port", "N", "Default: 8080; 0 takes a free one", {0, 65535},
                  [&](double value) { invocation.port = static_cast<std::uint32_t>(value); }));
  return usage;
}

void finish_serve(Invocation& invocation) {
  if (invocation.inputs.size() > 1) {
    throw InputError("serve takes one bundle");
  }
}

struct Entry {
  const char* name;
  Command command;
  /// The flags store into the invocation.
  Usage (*usage)(Invocation&);
  /// Checks and completes what they have stored.
  void (*finish)(Invocation&);
  /// It takes compiler flags and a settings file.
  bool builds = true;
};

constexpr auto entries = std::to_array<Entry>({
    {"run", Command::Run, run_usage, finish_run},
    {"compare", Command::Compare, compare_usage, finish_compare},
    {"bisect", Command::Bisect, bisect_usage, finish_bisect},
    {"history", Command::History, history_usage, finish_history},
    {"explain", Command::Explain, explain_usage, finish_explain},
    {"size", Command::Size, size_usage, finish_size},
    {"build", Command::Build, build_usage, finish_build},
    {"serve", Command::Serve, serve_usage, finish_serve, false},
});

/// One file serves all commands, so each of them accepts the keys of the others.
Flags flags_of_all_commands(Invocation& scratch) {
  Flags flags{compiler_flag(scratch)};
  for (const Entry& entry : entries) {
    if (entry.builds) {
      std::ranges::move(entry.usage(scratch).flags, std::back_inserter(flags));
    }
  }
  return flags;
}

void read_command(const Entry& entry, const Caller& caller, Arguments arguments,
                  Invocation& invocation) {
  if (!entry.builds) {
    if (read_into(invocation, entry.usage(invocation), arguments)) {
      entry.finish(invocation);
    }
    return;
  }
  Invocation typed;
  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    typed.compiler_flags.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  std::vector<Choice> choices;
  Arguments for_explain;
  Usage usage = entry.usage(typed);
  for (const Flag& flag : entry.usage(invocation).flags) {
    Flag& reading = usage.flags[choices.size()];
    reading.take = [&, index = choices.size(), check = reading.take](const std::string& value) {
      check(value);
      choices[index].values.push_back(value);
      add_for_explain(for_explain, choices[index].flag, value);
    };
    choices.push_back({flag});
  }
  choices.push_back({compiler_flag(invocation), typed.compiler_flags});
  if (!read_into(invocation, usage, arguments)) {
    return;
  }
  Invocation scratch;
  const bool from_sources = take_choices(caller.host, flags_of_all_commands(scratch),
                                         std::move(choices), typed, invocation);
  entry.finish(invocation);
  if (from_sources) {
    invocation.as_explain = explain_arguments(invocation, typed, for_explain);
  }
}

}  // namespace

std::vector<Usage> twintick_usages(Invocation& scratch) {
  std::vector<Usage> usages;
  usages.reserve(entries.size());
  for (const Entry& entry : entries) {
    usages.push_back(entry.usage(scratch));
  }
  return usages;
}

Invocation parse_twintick(const Caller& caller, Arguments arguments) {
  Invocation invocation;
  for (const Entry& entry : entries) {
    if (take_word(arguments, entry.name)) {
      invocation.command = entry.command;
      read_command(entry, caller, std::move(arguments), invocation);
      return invocation;
    }
  }
  throw InputError("unknown command; see twintick --help");
}

}  // namespace twintick::options
