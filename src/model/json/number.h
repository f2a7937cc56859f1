#pragma once

#include <string_view>

namespace twintick::model {

/// The nearest double to a number in JSON's grammar; infinite if it is too large.
double number_from(std::string_view text);

}  // namespace twintick::model
