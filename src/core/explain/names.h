#pragma once

#include <string>
#include <string_view>

namespace twintick::explain {

/// What two compilers and two standard libraries agree to call a function: its scopes and its name,
/// without types, tags and the suffixes of clones. Template arguments stay if they are numbers.
std::string short_name(std::string_view demangled);

/// The same with arguments that are simple types too, each spelt in one way and without its scopes.
std::string typed_name(std::string_view demangled);

/// What follows the last scope.
std::string_view unscoped(std::string_view name);

/// Whether one of the `patterns`, which spaces separate, is all of `name`. In a pattern, `*`
/// stands for any text.
bool matches_any(std::string_view name, std::string_view patterns);

}  // namespace twintick::explain
