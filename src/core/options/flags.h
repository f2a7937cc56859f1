#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "model/input_error.h"

// Command lines as tables. Only flags.cpp sees CLI11, which is slow to compile.

namespace twintick::options {

/// What a command is given, in the order of how much can be done with it.
enum class Subject { Results, Bundle, BuiltIn, Sources };

/// Where a flag's values hold paths.
enum class Paths {
  None,
  Whole,
  InWords,  ///< Each value is one word for the compiler.
  InTexts,  ///< Each holds such words, quoted as for a shell.
  InBuilds,
};

struct Flag {
  enum class Kind { Switch, Value, Repeated };

  /// "-o,--output", or a positional's name.
  std::string names;
  std::string help;
  /// What the help calls the value.
  std::string value_name;
  /// Called for each value; for a switch, with "true" or "false". Throws model::InputError with
  /// the cause alone, as the flag's name is put before it.
  std::function<void(const std::string&)> take;
  Kind kind = Kind::Value;
  /// A settings file gives it a number, not a text.
  bool numeric = false;
  /// Its key in that file, if it has no long name.
  std::string key = {};
  /// With less it can have no effect.
  Subject needs = Subject::Results;
  Paths paths = Paths::None;

  Flag needing(Subject subject) && {
    needs = subject;
    return std::move(*this);
  }

  Flag holding(Paths where) && {
    paths = where;
    return std::move(*this);
  }
};

using Flags = std::vector<Flag>;

Flag switch_flag(std::string names, std::string help, bool& target);
Flag text_flag(std::string names, std::string value_name, std::string help, std::string& target);
Flag list_flag(std::string names, std::string value_name, std::string help,
               std::vector<std::string>& target);
Flag choice_flag(std::string names, std::string help, std::vector<std::string> choices,
                 std::function<void(const std::string&)> take);

struct Range {
  double min = 0;
  double max = 0;
  bool fractional = false;
};
double read_number(const std::string& text, const Range& range);
Flag number_flag(std::string names, std::string value_name, std::string help, Range range,
                 std::function<void(double)> take);

/// "a,b" as "a" and "b".
std::vector<std::string> split_at_commas(const std::string& list);

struct Usage {
  /// "twintick run".
  std::string name;
  std::string description;
  std::vector<Flag> flags;
  std::string footer;
};

struct UnknownOption : model::InputError {
  UnknownOption(const std::string& message, std::string option)
      : InputError(message), name(std::move(option)) {}

  std::string name;
};

/// Returns the help if it was asked for, and otherwise nothing. Throws model::InputError.
std::string read_flags(const Usage& usage, const std::vector<std::string>& arguments);

}  // namespace twintick::options
