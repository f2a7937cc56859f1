#pragma once

#include <string>

#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

namespace twintick::text {

std::string vformat(fmt::string_view pattern, fmt::format_args arguments);

/// `fmt::format`, with fmt's implementation compiled once and linked statically on every target.
template <typename... Arguments>
std::string format(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
  return text::vformat(pattern.get(), fmt::make_format_args(arguments...));
#else
  return text::vformat(pattern, fmt::make_format_args(arguments...));
#endif
}

}  // namespace twintick::text
