#pragma once

#include <string>
#include <string_view>

// Numbers to and from text, the same on every target and in every locale.

namespace twintick::model {

/// Few digits that read back as exactly `value`: "3", "0.25", "1e-07". Otherwise "nan" or "inf".
std::string number_text(double value);

/// The nearest double to a number in JSON's grammar; infinite if it is too large.
double number_from(std::string_view text);

}  // namespace twintick::model
