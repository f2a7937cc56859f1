#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/options/settings.h"
#include "core/report/report.h"
#include "model/history_request.h"
#include "model/plan.h"
#include "model/size_request.h"

namespace twintick::options {

/// Such as "twintick 0.3.0".
std::string generator();

/// What the `twintick` command asks of the file system. Each may throw model::InputError.
/// By default there is no settings file, and every input is a source.
struct Host {
  using Texts = std::vector<std::string>;

  /// Is given the value of `--config`, which may be empty.
  std::function<Settings(const std::string&)> read_settings = [](const auto&) {
    return Settings{};
  };
  /// The values, with their paths made absolute from that folder.
  std::function<Texts(Paths, const Texts&, const std::string&)> place =
      [](Paths, const Texts& values, const auto&) { return values; };
  std::function<Subject(const std::string&)> subject_of = [](const auto&) {
    return Subject::Sources;
  };
};

/// Where a program's standard output goes.
struct Screen {
  bool is_terminal = false;
  std::uint32_t columns = 0;
  /// The variables NO_COLOR, TERM and COLUMNS.
  std::string no_color = {};
  std::string term = {};
  std::string columns_variable = {};
};

/// Whose command line it is.
struct Caller {
  enum class Kind {
    Twintick,  ///< The `twintick` command.
    Native,    ///< A native suite program.
    Wasm,      ///< bench.js, or the page.
  };

  Kind kind = Kind::Twintick;
  /// For help and errors.
  std::string name;
  /// The suites of the program or bundle.
  std::vector<std::string> suites;
  Host host = {};
  Screen screen = {};
};

/// `--env`. Without a value, it has the one that twintick sees.
struct Variable {
  std::string name;
  std::optional<std::string> value;
};

struct Output;

/// A command line, checked.
struct Invocation {
  enum class Command {
    Help,
    Run,
    Classic,
    Report,
    Compare,
    Build,
    Serve,
    Bisect,
    Explain,
    Size,
    History
  };

  Command command = Command::Run;
  /// The help; for `Classic`, what is printed before measuring.
  std::string text;
  /// Source files, a bundle, or results files.
  std::vector<std::string> inputs;
  /// They are the `sources` of the settings file.
  bool inputs_from_file = false;
  /// The suites to run; never empty for a suite program. For `twintick`, none means all.
  std::vector<std::string> suites;

  model::Plan plan;
  /// With `plan.list`: print the wasm variants that the benchmarks need, not their names.
  bool list_variants = false;
  std::string clock = "auto";

  report::Options report;
  /// `--margin`, if it was given: `report` otherwise keeps the saved one.
  std::optional<double> new_margin;
  /// Where the results are saved.
  std::string out;
  /// `--benchmark_out` or `--profile`: where a report is saved, and in which format.
  std::string report_out;
  std::string report_out_format = "gbench";

  /// For `Classic`: whether a terminal sees the time tick, and what takes the report's place.
  bool ticker = false;
  std::function<Output(const model::Results&)> conclude;

  // The `twintick` command's own.
  std::vector<std::string> targets;
  std::string capabilities;
  std::vector<std::string> compiler_flags;
  /// Each holds flags for one side, quoted as for a shell.
  std::vector<std::string> native_flags;
  std::vector<std::string> wasm_flags;
  /// Each is LABEL=WORDS, with the words quoted in that way.
  std::vector<std::string> builds;
  /// For a project's CMake, each as NAME=VALUE or NAME:TYPE=VALUE.
  std::vector<std::string> definitions;
  std::vector<std::string> native_definitions;
  std::vector<std::string> wasm_definitions;
  std::string preset;
  /// Each is ROW=WORDS, with the words quoted as for a shell.
  std::vector<std::string> programs;
  std::string make;
  /// For the programs: their standard input, what finds the times that they print, and what their
  /// checksum is of.
  std::string stdin_file;
  std::string times;
  std::string checksum;
  bool watch = false;
  std::vector<std::string> data;
  std::vector<Variable> env;
  bool threads = false;
  std::string output_folder;
  std::string host;
  std::uint32_t port = 8080;
  std::string config;
  /// The folder to work in, for which all paths are written; empty for the working folder.
  std::string folder;
  /// Revisions, as they were written.
  std::string base;
  std::string good;
  std::string bad;
  /// For `explain` and `size`: the source or project that its own is set against.
  std::string old;
  /// The arguments with which `explain` would measure the same; none if it could not.
  std::vector<std::string> as_explain;
  model::SizeRequest size;
  model::HistoryRequest history;
};

/// The `classic` command of a suite, which is linked with that suite.
struct FrontEnd {
  std::string suite;
  /// Is given the command's name and its arguments.
  std::function<void(Invocation&, const std::string&, const std::vector<std::string>&)> parse;
};

std::vector<FrontEnd>& front_ends();

/// Throws model::InputError.
Invocation parse(const Caller& caller, std::vector<std::string> arguments);

}  // namespace twintick::options
