#include "core/schedule/selection.h"

#include <regex>
#include <set>

#include "model/input_error.h"
#include "text/format.h"

namespace twintick::schedule {
namespace {

/// Regex compilers recurse on the pattern.
constexpr std::size_t max_filter_bytes = 4096;

/// Standard libraries word these differently, and some not at all.
const char* explain(std::regex_constants::error_type code) {
  switch (code) {
    case std::regex_constants::error_paren:
      return "its parentheses do not match";
    case std::regex_constants::error_brack:
      return "its square brackets do not match";
    case std::regex_constants::error_brace:
    case std::regex_constants::error_badbrace:
      return "it has a bad {count}";
    case std::regex_constants::error_badrepeat:
      return "it repeats nothing (write .* for any text)";
    case std::regex_constants::error_escape:
      return "it has a bad escape";
    case std::regex_constants::error_range:
      return "it has a bad character range";
    default:
      return "it is malformed or too complex";
  }
}

[[noreturn]] void refuse(const std::string& pattern, const std::regex_error& error) {
  throw model::InputError(text::format("--filter '{}' is not a usable regular expression: {}",
                                       pattern, explain(error.code())));
}

Selector filter_selector(std::string pattern, bool negatable) {
  if (pattern.size() > max_filter_bytes) {
    throw model::InputError(text::format("--filter is longer than {} bytes", max_filter_bytes));
  }
  const bool negated = negatable && pattern.starts_with('-');
  pattern.erase(0, negated ? 1 : 0);
  try {
    return [pattern, negated, regex = std::regex(pattern)](const protocol::Listed& listed) {
      try {
        return !listed.hidden && std::regex_search(listed.benchmark.name, regex) != negated;
      } catch (const std::regex_error& error) {
        refuse(pattern, error);
      }
    };
  } catch (const std::regex_error& error) {
    refuse(pattern, error);
  }
}

}  // namespace

Selector make_selector(const model::Plan& plan) {
  if (!plan.names.empty()) {
    return [names = std::set(plan.names.begin(), plan.names.end())](
               const protocol::Listed& listed) { return names.contains(listed.benchmark.name); };
  }
  if (plan.filter) {
    return filter_selector(*plan.filter, plan.negatable);
  }
  return [all = plan.all](const protocol::Listed& listed) {
    return !listed.hidden && (all || !listed.sweep);
  };
}

void apply_filter(const model::Plan& plan, model::Results& results) {
  if (!plan.filter) {
    return;
  }
  const Selector selected = make_selector(plan);
  const auto left_out = [&](const std::string& name) { return !selected({.benchmark = {name}}); };
  std::erase_if(results.benchmarks, [&](const auto& each) { return left_out(each.name); });
  std::erase_if(results.measurements, [&](const auto& each) { return left_out(each.benchmark); });
}

}  // namespace twintick::schedule
