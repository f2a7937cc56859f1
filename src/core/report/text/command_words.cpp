#include "core/report/text/command_words.h"

namespace twintick::report {

std::string exact_pattern(std::string_view name) {
  std::string pattern = "^";
  for (const char c : name) {
    pattern.append(std::string_view("\\^$.|?*+()[]{}").find(c) == std::string::npos ? "" : "\\");
    pattern += c;
  }
  return pattern + '$';
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
    return word;
  }
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return quoted + '\'';
}

}  // namespace twintick::report
