#pragma once

#include <string>
#include <string_view>

// Users' text as part of a command that a report suggests.

namespace twintick::report {

/// A regular expression that matches this name and no other.
std::string exact_pattern(std::string_view name);

/// Quoted, where a shell needs that.
std::string shell_word(const std::string& word);

}  // namespace twintick::report
