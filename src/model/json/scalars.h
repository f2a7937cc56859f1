#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

// Numbers and texts as JSON spells them, which is the same on every target and in every locale.

namespace twintick::model {

/// Few digits that read back as exactly `value`: "3", "0.25", "1e-7". Otherwise "nan" or "inf".
std::string number_text(double value);

std::string whole_text(bool negative, std::uint64_t size);

/// As std::to_string, which would bring a conversion for each width into a wasm module.
template <std::integral Whole>
std::string number_text(Whole value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < Whole{} ? whole_text(true, -bits) : whole_text(false, bits);
}

/// The nearest double to a number in JSON's grammar; infinite if it is too large. RapidJSON 1.1.0
/// gives wrong numbers for long digit strings and near a double's limits, so the platform converts.
double number_from(std::string_view text);

struct Character {
  std::uint32_t code = 0;
  std::string_view bytes;
};

/// Removes the first character from `text`, which must not be empty. A byte that is not UTF-8 gives
/// U+FFFD.
Character take_character(std::string_view& text);

/// The characters that `take_character` finds.
std::string well_formed(std::string_view text);

/// Those as a JSON string.
std::string string_literal(std::string_view text);
std::string ascii_string_literal(std::string_view text);

}  // namespace twintick::model
