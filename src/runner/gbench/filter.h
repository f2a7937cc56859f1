#pragma once

#include <functional>
#include <optional>
#include <string>

namespace twintick::gbench {

/// One that the program has set.
struct Filter {
  /// Empty if all names do.
  std::function<bool(const std::string&)> passes;
  /// The other rows can still be asked for.
  bool is_default = false;
};

/// Empty if the pattern is no expression.
std::optional<Filter> make_filter(const std::string& pattern, bool is_default);

}  // namespace twintick::gbench
