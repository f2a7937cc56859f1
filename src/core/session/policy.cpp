#include "core/session/policy.h"

#include <algorithm>
#include <map>

#include "core/session/selection.h"

namespace twintick::session {

void extend_policy(model::Policy& policy, const model::PolicyRequest& request,
                   const std::vector<model::Benchmark>& benchmarks) {
  for (const model::Concern concern : request.fail_on) {
    if (std::ranges::count(policy.fail_on, concern) == 0) {
      policy.fail_on.push_back(concern);
    }
  }
  std::map<std::string, model::Allowance> allowances;
  for (const model::Allowance& allowance : policy.allowances) {
    allowances[allowance.benchmark] = allowance;
  }
  const auto for_matches = [&](const char* option, const std::string& pattern, const auto& change) {
    const Matcher matches = make_matcher(option, pattern);
    for (const model::Benchmark& benchmark : benchmarks) {
      if (matches(benchmark.name)) {
        change(allowances[benchmark.name]);
      }
    }
  };
  for (const model::PatternMargin& rule : request.margins) {
    for_matches("[margins]", rule.pattern,
                [&](model::Allowance& each) { each.margin = each.margin.value_or(rule.margin); });
  }
  for (const std::string& pattern : request.accept) {
    for_matches("--accept", pattern, [](model::Allowance& each) { each.accepted = true; });
  }
  policy.allowances.clear();
  for (const auto& [name, allowance] : allowances) {
    policy.allowances.push_back({name, allowance.margin, allowance.accepted});
  }
}

}  // namespace twintick::session
