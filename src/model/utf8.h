#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace twintick::model {

struct Character {
  std::uint32_t code = 0;
  std::string_view bytes;
  /// False for the U+FFFD that stands for a byte which is not UTF-8.
  bool valid = true;
};

/// Removes the first character from `text`, which must not be empty.
Character take_character(std::string_view& text);

void append_character(std::string& text, std::uint32_t code);

}  // namespace twintick::model
