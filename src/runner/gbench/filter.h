#pragma once

#include <string>

namespace twintick::gbench {

/// Narrows the listed rows to a filter that the program set. False if it is no expression.
bool apply_filter(const std::string& filter);

}  // namespace twintick::gbench
