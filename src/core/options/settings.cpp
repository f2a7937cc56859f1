#include "core/options/settings.h"

#include <algorithm>

#include "core/options/flag_groups.h"
#include "core/session/selection.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using ValueType = SettingValue::Type;

constexpr std::string_view margins_key = "margins";

const Flag* flag_named(const std::vector<Flag>& flags, const std::string& key) {
  const auto found =
      std::ranges::find_if(flags, [&](const Flag& flag) { return key_of(flag) == key; });
  return found == flags.end() || key.empty() ? nullptr : &*found;
}

ValueType type_for(const Flag& flag) {
  if (flag.kind == Flag::Kind::Switch) {
    return ValueType::Boolean;
  }
  return flag.numeric ? ValueType::Number : ValueType::Text;
}

const char* expected_of(const Flag& flag) {
  if (flag.kind == Flag::Kind::Repeated) {
    return "a list of texts in quotes";
  }
  if (flag.kind == Flag::Kind::Switch) {
    return "true or false";
  }
  return flag.numeric ? "a number, without quotes" : "a text in quotes";
}

class SettingsReader {
 public:
  SettingsReader(const std::string& file, const Setting& setting)
      : file_(file), setting_(setting) {}

  [[noreturn]] void refuse(std::uint32_t line, const std::string& cause) const {
    throw model::InputError(text::format("{}:{}: {}", file_, line, cause));
  }

  void hand_to(const Flag& flag) const {
    const std::string& key = setting_.key.front();
    const auto refuse_type = [&](std::uint32_t line) {
      refuse(line, text::format("{} must be {}", key, expected_of(flag)));
    };
    // The words of a command line cannot be told from one text.
    const bool needs_list = !flag.key.empty();
    const bool shape_fits = setting_.is_list ? flag.kind == Flag::Kind::Repeated
                                             : !needs_list && !setting_.values.empty();
    if (setting_.key.size() > 1 || !shape_fits) {
      refuse_type(setting_.line);
    }
    for (const SettingValue& value : setting_.values) {
      if (value.type != type_for(flag)) {
        refuse_type(value.line);
      }
      try {
        flag.take(value.text);
      } catch (const model::InputError& error) {
        refuse(value.line, text::format("{}: {}", key, error.what()));
      }
    }
  }

  void add_margin(std::vector<model::PatternMargin>& margins) const {
    const bool single = !setting_.is_list && !setting_.values.empty();
    if (setting_.key.size() == 1 && !setting_.is_list && !single) {
      return;
    }
    if (setting_.key.size() != 2 || !single || setting_.values[0].type != ValueType::Number) {
      refuse(setting_.line,
             "[margins] is a table of patterns in quotes and percentages, such as '^io/' = 10; "
             "other keys belong above it");
    }
    try {
      session::make_matcher("the pattern", setting_.key[1]);
      margins.push_back({setting_.key[1], read_margin(setting_.values[0].text)});
    } catch (const model::InputError& error) {
      refuse(setting_.line, text::format("[margins]: {}", error.what()));
    }
  }

 private:
  const std::string& file_;
  const Setting& setting_;
};

std::string unknown_key_text(const std::string& key, const std::vector<Flag>& known) {
  std::string likely = key.substr(std::min(key.find_first_not_of('-'), key.size()));
  std::ranges::replace(likely, '_', '-');
  for (const std::string& guess : {likely, likely + 's', likely.substr(0, likely.size() - 1)}) {
    if (flag_named(known, guess) != nullptr) {
      return text::format("unknown key '{}'; did you mean {}?", key, guess);
    }
  }
  return text::format(
      "unknown key '{}'; use sources, flags, [margins], or a long option without its dashes", key);
}

}  // namespace

std::string key_of(const Flag& flag) {
  const std::size_t dashes = flag.names.find("--");
  if (!flag.key.empty() || dashes == std::string::npos || flag.names == "--config") {
    return flag.key;
  }
  return flag.names.substr(dashes + 2);
}

void apply_settings(const Settings& settings, const Flags& known, std::vector<Choice>& choices,
                    std::vector<model::PatternMargin>& margins) {
  for (const Setting& setting : settings.entries) {
    const SettingsReader reader(settings.file, setting);
    const std::string& key = setting.key.at(0);
    if (key == margins_key) {
      // A key that was added at the end of the file lands in this table.
      if (setting.key.size() == 2 && flag_named(known, setting.key[1]) != nullptr) {
        reader.refuse(setting.line,
                      text::format("{0} is in [margins]; move it above that table, or write the "
                                   "pattern as '({0})'",
                                   setting.key[1]));
      }
      reader.add_margin(margins);
      continue;
    }
    const Flag* const checked = flag_named(known, key);
    if (checked == nullptr) {
      reader.refuse(setting.line, unknown_key_text(key, known));
    }
    reader.hand_to(*checked);
    for (Choice& choice : choices) {
      if (key_of(choice.flag) == key && choice.values.empty()) {
        std::ranges::transform(setting.values, std::back_inserter(choice.values),
                               &SettingValue::text);
        choice.from_file = !choice.values.empty();
      }
    }
  }
}

}  // namespace twintick::options
