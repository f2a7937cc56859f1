#include "core/report/text/unicode.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "model/json/scalars.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using model::Character;
using model::take_character;

struct Range {
  std::uint32_t first;
  std::uint32_t last;
};

/// Controls, line separators and the marks of text direction.
constexpr auto steering = std::to_array<Range>({{0, 0x1F},
                                                {0x7F, 0x9F},
                                                {0x61C, 0x61C},
                                                {0x200E, 0x200F},
                                                {0x2028, 0x202E},
                                                {0x2066, 0x2069}});
constexpr auto combining =
    std::to_array<Range>({{0x300, 0x36F}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});
constexpr auto east_asian = std::to_array<Range>(
    {{0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF}, {0xFF00, 0xFF60}});
constexpr auto pictures_and_ideographs =
    std::to_array<Range>({{0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}});

bool within(std::span<const Range> ranges, std::uint32_t code) {
  return std::ranges::any_of(ranges, [&](Range r) { return code >= r.first && code <= r.last; });
}

/// Removes the first word from `text`, with the space or slash that ends it.
std::string_view take_word(std::string_view& text) {
  const std::string_view word =
      text.substr(0, std::min(text.find_first_of(" /"), text.size() - 1) + 1);
  text.remove_prefix(word.size());
  return word;
}

std::string_view trimmed(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string valid_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    result += character.code == 0 ? "\uFFFD" : character.bytes;
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    if (character.code == '\n' || character.code == '\t') {
      result += character.code == '\n' ? "\\n" : "\\t";
    } else if (within(steering, character.code)) {
      result += text::format("\\u{:04x}", character.code);
    } else {
      result += character.bytes;
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::uint32_t code = take_character(text).code;
    if (within(east_asian, code) || within(pictures_and_ideographs, code)) {
      width += 2;
    } else if (!within(combining, code)) {
      ++width;
    }
  }
  return width;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  std::size_t used = 0;
  const auto make_room = [&](std::string_view next) {
    if (used > 0 && !trimmed(next).empty() && used + display_width(trimmed(next)) > width) {
      lines.emplace_back();
      used = 0;
    }
  };
  while (!text.empty()) {
    std::string_view word = take_word(text);
    make_room(word);
    while (!word.empty()) {
      const std::string_view character = take_character(word).bytes;
      make_room(character);
      lines.back() += character;
      used += display_width(character);
    }
  }
  for (std::string& line : lines) {
    line.resize(trimmed(line).size());
  }
  return lines;
}

std::size_t widest_word(std::string_view text) {
  std::size_t widest = 0;
  while (!text.empty()) {
    widest = std::max(widest, display_width(trimmed(take_word(text))));
  }
  return widest;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (!part.empty()) {
      result += result.empty() ? "" : separator;
      result += part;
    }
  }
  return result;
}

}  // namespace twintick::report
