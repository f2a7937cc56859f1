#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Users' text, which may hold any bytes, made fit to show.

namespace twintick::report {

/// NUL, and bytes that are not UTF-8, become U+FFFD.
std::string valid_utf8(std::string_view text);

/// One line that cannot steer a terminal or reorder its neighbours: such characters are spelled
/// out, as `\n` or `\u001b`.
std::string printable(std::string_view text);

/// The columns that printable text takes in a terminal.
std::size_t display_width(std::string_view text);

/// Printable text in lines of at most `width`, broken after a space or a slash where it has one.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);
/// The least width at which `wrapped` breaks nowhere else.
std::size_t widest_word(std::string_view text);

/// The parts that are not empty.
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The same for the texts of any items.
template <typename Items, typename TextOf = std::identity>
std::string listed(const Items& items, TextOf text_of = {}, std::string_view separator = ", ") {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const auto& item : items) {
    parts.emplace_back(std::invoke(text_of, item));
  }
  return joined(parts, separator);
}

}  // namespace twintick::report
