#include "core/session/selection.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "model/input_error.h"
#include "text/format.h"

namespace twintick::session {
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

[[noreturn]] void refuse(const std::string& what, const std::string& pattern,
                         const std::regex_error& error) {
  throw model::InputError(text::format("{} '{}' is not a usable regular expression: {}", what,
                                       pattern, explain(error.code())));
}

Selector filter_selector(const std::string& pattern, bool negatable) {
  const bool negated = negatable && pattern.starts_with('-');
  return [negated, matches = make_matcher("--filter", pattern.substr(negated ? 1 : 0))](
             const protocol::Listed& listed) {
    const std::string& name = listed.benchmark.name;
    const bool renamed = !listed.own_name.empty() && listed.own_name != name;
    const bool found = matches(name) || (renamed && matches(listed.own_name));
    return !listed.hidden && found != negated;
  };
}

/// What shards do not part: the rows that one invocation gives, and those that are fitted together,
/// which need one machine.
std::string unit_of(const protocol::Listed& listed) {
  const model::Benchmark& benchmark = listed.benchmark;
  if (!listed.program_row.empty()) {
    return text::format("program {} {}", benchmark.suite, listed.program_row);
  }
  return benchmark.curve == model::Curve::None
             ? "row " + benchmark.name
             : text::format("family {} {}", benchmark.suite, benchmark.family);
}

}  // namespace

Matcher make_matcher(const std::string& what, const std::string& pattern) {
  if (pattern.size() > max_filter_bytes) {
    throw model::InputError(text::format("{} is longer than {} bytes", what, max_filter_bytes));
  }
  try {
    return [what, pattern, regex = std::regex(pattern)](const std::string& name) {
      try {
        return std::regex_search(name, regex);
      } catch (const std::regex_error& error) {
        refuse(what, pattern, error);
      }
    };
  } catch (const std::regex_error& error) {
    refuse(what, pattern, error);
  }
}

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

// Dealt out in turn, since neighbours cost about the same.
Selector shard_selector(const model::Plan& plan, const std::vector<protocol::Listed>& all) {
  Selector selected = make_selector(plan);
  if (!plan.shards) {
    return selected;
  }
  std::map<std::string, std::size_t> places;
  std::set<std::string> own;
  for (const protocol::Listed& listed : all) {
    if (selected(listed)) {
      const std::size_t place = places.try_emplace(unit_of(listed), places.size()).first->second;
      if (std::ranges::count(plan.shards->numbers, place % plan.shards->count + 1) > 0) {
        own.insert(listed.benchmark.name);
      }
    }
  }
  return [own](const protocol::Listed& listed) { return own.contains(listed.benchmark.name); };
}

void apply_filter(const model::Plan& plan, model::Results& results) {
  if (!plan.filter) {
    return;
  }
  const Selector selected = make_selector(plan);
  std::set<std::string> left_out;
  for (const model::Benchmark& benchmark : results.benchmarks) {
    const std::string prefix = benchmark.suite + ':';
    const std::size_t start = benchmark.name.starts_with(prefix) ? prefix.size() : 0;
    if (!selected({.benchmark = benchmark, .own_name = benchmark.name.substr(start)})) {
      left_out.insert(benchmark.name);
    }
  }
  std::erase_if(results.benchmarks, [&](const auto& each) { return left_out.contains(each.name); });
  std::erase_if(results.measurements,
                [&](const auto& each) { return left_out.contains(each.benchmark); });
}

}  // namespace twintick::session
