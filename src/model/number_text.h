#pragma once

#include <string>

namespace twintick::model {

/// Few digits that read back as exactly `value`: "3", "0.25", "1e-07". Otherwise "nan" or "inf".
/// The same on every target and in every locale.
std::string number_text(double value);

}  // namespace twintick::model
