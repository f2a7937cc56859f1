#pragma once

#include <string>
#include <string_view>

namespace twintick::size {

/// One name for all the instances of a template, and for a function's overloads and clones.
std::string folded_name(std::string_view demangled);

/// "f" for "vtable for f", "non-virtual thunk to f" and their kin; any other name as it is.
std::string_view subject_of(std::string_view name);

/// What an object file's section holds where no symbol covers it, or empty if its name does not
/// say.
std::string_view contents_of_input(std::string_view section);

/// The name with `?` for each space, since spaces separate the patterns of explain::matches_any.
std::string pattern_word(std::string_view name);

/// What follows the last slash.
std::string_view base_name(std::string_view path);

}  // namespace twintick::size
