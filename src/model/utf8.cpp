#include "model/utf8.h"

#include <algorithm>
#include <array>
#include <bit>

#include "model/concat.h"

namespace twintick::model {
namespace {

/// By the length of the encoding.
constexpr std::array<std::uint32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};

}  // namespace

Character take_character(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::max<std::size_t>(ones, 1);
  bool valid = ones != 1 && ones <= 4 && length <= text.size();
  std::uint32_t code = lead & (0x7FU >> ones);
  for (std::size_t i = 1; valid && i < length; ++i) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    valid = (next & 0xC0U) == 0x80U;
    code = code << 6U | (next & 0x3FU);
  }
  if (!valid || code < least_code[length] || code > 0x10FFFF ||
      (code >= 0xD800 && code <= 0xDFFF)) {
    text.remove_prefix(1);
    return {0xFFFD, "\uFFFD", false};
  }
  const Character character{code, text.substr(0, length)};
  text.remove_prefix(length);
  return character;
}

void append_character(std::string& text, std::uint32_t code) {
  std::uint32_t length = 4;
  while (code < least_code[length]) {
    --length;
  }
  const std::uint32_t ones = length == 1 ? 0 : 0xFF00U >> length;
  append_part(text, static_cast<char>(ones | code >> 6 * (length - 1)));
  while (--length > 0) {
    append_part(text, static_cast<char>(0x80U | (code >> 6 * (length - 1) & 0x3FU)));
  }
}

}  // namespace twintick::model
