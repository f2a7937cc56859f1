#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Two hexadecimal digits for each byte.
inline std::string encode(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(2 * bytes.size(), '0');
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    text[2 * at] = digits[byte / 16];
    text[2 * at + 1] = digits[byte % 16];
  }
  return text;
}
