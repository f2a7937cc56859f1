#include "runner/gbench/filter.h"

#include <regex.h>

#include <memory>

namespace twintick::gbench {

// POSIX's functions have Google Benchmark's grammar, and unlike std::regex need no exceptions.
std::optional<Filter> make_filter(const std::string& pattern, bool is_default) {
  if (pattern.empty() || pattern == "all") {
    return Filter{};
  }
  const bool negated = pattern.starts_with('-');
  auto compiled = std::make_unique<regex_t>();
  if (regcomp(compiled.get(), pattern.c_str() + (negated ? 1 : 0), REG_EXTENDED | REG_NOSUB) != 0) {
    return std::nullopt;
  }
  const std::shared_ptr<regex_t> expression(compiled.release(), [](regex_t* finished) {
    regfree(finished);
    delete finished;
  });
  const auto passes = [expression, negated](const std::string& name) {
    return (regexec(expression.get(), name.c_str(), 0, nullptr, 0) == 0) != negated;
  };
  return Filter{passes, is_default};
}

}  // namespace twintick::gbench
