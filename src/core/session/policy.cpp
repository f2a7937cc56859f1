#include "core/session/policy.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/session/selection.h"

namespace twintick::session {

namespace {

using model::Concern;

std::vector<Concern> concerns_after(const model::Policy& policy,
                                    const model::PolicyRequest& request) {
  std::set<Concern> concerns(policy.fail_on.begin(), policy.fail_on.end());
  for (const Concern concern : request.fail_on) {
    concerns.insert(concern);
    // Who asks for a check asks that it be made.
    if (concern == Concern::Checksum || concern == Concern::Inputs ||
        concern == Concern::Allocations) {
      concerns.insert(Concern::Unchecked);
    }
  }
  if (request.usual || request.all) {
    concerns.insert({Concern::Checksum, Concern::Inputs, Concern::Removed, Concern::Skipped,
                     Concern::Empty, Concern::Unchecked});
  }
  if (request.all) {
    concerns.insert(Concern::Allocations);
  }
  for (const Concern concern : request.allow) {
    concerns.erase(concern);
  }
  return {concerns.begin(), concerns.end()};
}

bool old_side_counted_allocations(const model::Results& results) {
  std::set<std::string_view> old_sides;
  for (const model::Sides& sides : results.comparison.value().sides) {
    old_sides.insert(sides.old_side);
  }
  return std::ranges::any_of(results.measurements, [&](const model::Measurement& each) {
    return each.allocations && old_sides.contains(each.target);
  });
}

}  // namespace

bool checks_allocations(const model::PolicyRequest& request) {
  return std::ranges::count(concerns_after({}, request), Concern::Allocations) > 0;
}

void extend_saved_policy(model::Results& results, model::PolicyRequest request) {
  if (request.all && !old_side_counted_allocations(results)) {
    request.all = false;
    request.usual = true;
  }
  extend_policy(results.comparison.value().policy, request, results.benchmarks);
}

void extend_policy(model::Policy& policy, const model::PolicyRequest& request,
                   const std::vector<model::Benchmark>& benchmarks) {
  policy.fail_on = concerns_after(policy, request);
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
    for_matches("--accept", pattern,
                [](model::Allowance& each) { each.accepted = each.excused = true; });
  }
  policy.allowances.clear();
  for (const auto& [name, allowance] : allowances) {
    policy.allowances.push_back({name, allowance.margin, allowance.accepted, allowance.excused});
  }
}

}  // namespace twintick::session
