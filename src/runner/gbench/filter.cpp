#include "runner/gbench/filter.h"

#include <regex.h>

#include <memory>

#include "runner/gbench/registry.h"

namespace twintick::gbench {

// POSIX's functions have Google Benchmark's grammar, and unlike std::regex need no exceptions.
bool apply_filter(const std::string& filter) {
  if (filter.empty() || filter == "all") {
    return true;
  }
  const bool negated = filter.starts_with('-');
  auto compiled = std::make_unique<regex_t>();
  if (regcomp(compiled.get(), filter.c_str() + (negated ? 1 : 0), REG_EXTENDED | REG_NOSUB) != 0) {
    return false;
  }
  const std::shared_ptr<regex_t> expression(compiled.release(), [](regex_t* finished) {
    regfree(finished);
    delete finished;
  });
  select_rows([expression, negated](const std::string& name) {
    return (regexec(expression.get(), name.c_str(), 0, nullptr, 0) == 0) != negated;
  });
  return true;
}

}  // namespace twintick::gbench
