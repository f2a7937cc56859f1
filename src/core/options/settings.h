#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/options/flags.h"
#include "model/policy.h"

// twintick.toml, after its host has parsed it. Its keys are the long options.

namespace twintick::options {

struct SettingValue {
  enum class Type { Text, Number, Boolean, Other };

  Type type = Type::Other;
  /// As on a command line.
  std::string text;
  std::uint32_t line = 0;
};

struct Setting {
  /// The tables that lead to it, then its own name.
  std::vector<std::string> key;
  std::uint32_t line = 0;
  bool is_list = false;
  /// One, unless it is a list. None for a table's heading.
  std::vector<SettingValue> values;
};

struct Settings {
  /// Empty if there is none.
  std::string file;
  /// Empty if that is the working folder.
  std::string folder;
  std::vector<Setting> entries;
};

/// What the command line or the file says for a flag.
struct Choice {
  Flag flag;
  std::vector<std::string> values = {};
  bool from_file = false;
};

/// "targets" for "--targets"; empty for a flag that a file cannot set.
std::string key_of(const Flag& flag);

/// Checks every entry against `known`, the flags of all commands, which must store into a scratch
/// invocation. Then gives it to the choice of its name, unless that has been made. Throws
/// model::InputError with the file and the line.
void apply_settings(const Settings& settings, const Flags& known, std::vector<Choice>& choices,
                    std::vector<model::PatternMargin>& margins);

}  // namespace twintick::options
