#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

#include "model/json/scalars.h"

// Messages for the runner and the workloads, which do without a formatting library.

namespace twintick::model {

/// A character is appended as a text of one: `push_back` would be 0.6 kB more in a wasm module.
template <typename Part>
void append_part(std::string& text, const Part& part) {
  if constexpr (std::same_as<Part, char>) {
    text.append(&part, 1);
  } else if constexpr (std::is_arithmetic_v<Part>) {
    text += number_text(part);
  } else {
    text += part;
  }
}

/// Texts and numbers in a row: `concat("has ", 3, " rows")`.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append_part(text, parts), ...);
  return text;
}

/// The lowest `count` hex digits, in lower case.
inline std::string hex_digits(std::uint64_t value, std::size_t count) {
  std::string digits(count, '0');
  for (; count > 0; value /= 16) {
    digits[--count] = "0123456789abcdef"[value % 16];
  }
  return digits;
}

}  // namespace twintick::model
