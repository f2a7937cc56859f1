#pragma once

#include <concepts>
#include <cstdint>
#include <string>

namespace twintick::model {

/// Few digits that read back as exactly `value`: "3", "0.25", "1e-07". Otherwise "nan" or "inf".
/// The same on every target and in every locale.
std::string number_text(double value);

std::string whole_text(bool negative, std::uint64_t size);

/// As std::to_string, which would bring a conversion for each width into a wasm module.
template <std::integral Whole>
std::string number_text(Whole value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < Whole{} ? whole_text(true, -bits) : whole_text(false, bits);
}

}  // namespace twintick::model
