#include "core/options/flags.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <sstream>
#include <utility>

#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using model::InputError;

void add_flag(CLI::App& parser, const Flag& flag) {
  const auto take = [&flag](const std::string& value) {
    try {
      flag.take(value);
    } catch (const InputError& error) {
      const std::string name = flag.names.substr(flag.names.rfind(',') + 1);
      throw InputError(text::format("{}: {}", name, error.what()));
    }
  };
  if (flag.kind == Flag::Kind::Switch) {
    parser.add_flag_function(
        flag.names, [take](std::int64_t count) { take(count > 0 ? "true" : "false"); }, flag.help);
    return;
  }
  CLI::Option* option = parser.add_option(
      flag.names,
      [take](const CLI::results_t& values) {
        std::for_each(values.begin(), values.end(), take);
        return true;
      },
      flag.help);
  option->type_name(flag.value_name);
  if (flag.kind == Flag::Kind::Value) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  } else if (flag.names.starts_with('-')) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  } else {
    option->expected(0, -1)->allow_extra_args();
  }
}

}  // namespace

Flag switch_flag(std::string names, std::string help, bool& target) {
  return {std::move(names), std::move(help), "",
          [&target](const std::string& value) { target = value == "true"; }, Flag::Kind::Switch};
}

Flag text_flag(std::string names, std::string value_name, std::string help, std::string& target) {
  return {std::move(names), std::move(help), std::move(value_name),
          [&target](const std::string& value) {
            if (value.empty()) {
              throw InputError("the value is empty");
            }
            target = value;
          }};
}

Flag list_flag(std::string names, std::string value_name, std::string help,
               std::vector<std::string>& target) {
  return {std::move(names), std::move(help), std::move(value_name),
          [&target](const std::string& value) { target.push_back(value); }, Flag::Kind::Repeated};
}

Flag choice_flag(std::string names, std::string help, std::vector<std::string> choices,
                 std::function<void(const std::string&)> take) {
  const std::string listed = CLI::detail::join(choices, "|");
  return {std::move(names), std::move(help), listed,
          [listed, choices = std::move(choices), take = std::move(take)](const std::string& value) {
            if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
              throw InputError(text::format("'{}' is not one of {}", value, listed));
            }
            take(value);
          }};
}

// Not CLI11's conversion, which reads 010 as octal and follows the program's locale.
double read_number(const std::string& text, const Range& range) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double number = 0;
  const bool decimal = text.find_first_not_of("0123456789.eE+-") == std::string::npos;
  const bool read = decimal && (stream >> number) && stream.eof();
  if (!read || number < range.min || number > range.max ||
      (!range.fractional && number != std::floor(number))) {
    throw InputError(text::format("'{}' is not a {}number from {} to {}", text,
                                  range.fractional ? "" : "whole ", range.min, range.max));
  }
  return number;
}

Flag number_flag(std::string names, std::string value_name, std::string help, Range range,
                 std::function<void(double)> take) {
  return {std::move(names),
          std::move(help),
          std::move(value_name),
          [range, take = std::move(take)](const std::string& value) {
            take(read_number(value, range));
          },
          Flag::Kind::Value,
          true};
}

std::vector<std::string> split_at_commas(const std::string& list) {
  std::vector<std::string> parts = CLI::detail::split(list, ',');
  for (std::string& part : parts) {
    CLI::detail::trim(part);
  }
  return parts;
}

std::string read_flags(const Usage& usage, const std::vector<std::string>& arguments) {
  CLI::App parser(usage.description, usage.name);
  parser.footer(usage.footer);
  parser.allow_extras();
  for (const Flag& flag : usage.flags) {
    add_flag(parser, flag);
  }
  try {
    parser.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return parser.help();
  } catch (const CLI::ParseError& error) {
    throw InputError(text::format("{}; see {} --help", error.what(), usage.name));
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra != "--") {
      throw UnknownOption(
          text::format("unknown {} '{}'; see {} --help",
                       extra.starts_with('-') ? "option" : "argument", extra, usage.name),
          extra.substr(0, extra.starts_with("--") ? extra.find('=') : 2));
    }
  }
  return {};
}

}  // namespace twintick::options
