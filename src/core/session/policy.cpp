#include "core/session/policy.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/analysis/readings.h"
#include "core/session/selection.h"

namespace twintick::session {

namespace {

using model::Concern;

std::vector<Concern> concerns_after(const model::Policy& policy,
                                    const model::PolicyRequest& request) {
  std::set<Concern> concerns(policy.fail_on.begin(), policy.fail_on.end());
  concerns.insert(request.fail_on.begin(), request.fail_on.end());
  std::vector<Concern> checks{Concern::Checksum, Concern::Inputs};
  for (const figures::Check* check : figures::checks()) {
    checks.push_back(check->concern);
  }
  // Who asks for a check asks that it be made.
  if (std::ranges::find_first_of(request.fail_on, checks) != request.fail_on.end()) {
    concerns.insert(Concern::Unchecked);
  }
  if (request.usual || request.all) {
    concerns.insert({Concern::Checksum, Concern::Inputs, Concern::Removed, Concern::Skipped,
                     Concern::Empty, Concern::Unchecked});
  }
  if (request.all) {
    for (const figures::Check* check : figures::checks()) {
      if (!check->must_be_named) {
        concerns.insert(check->concern);
      }
    }
  }
  for (const Concern concern : request.allow) {
    concerns.erase(concern);
  }
  return {concerns.begin(), concerns.end()};
}

/// Also if it was tried in vain.
bool old_side_collected(const model::Results& results, const figures::Check* check) {
  std::set<std::string_view> old_sides;
  for (const model::Sides& sides : results.comparison.value().sides) {
    old_sides.insert(sides.old_side);
  }
  const auto is_checked = [&](const auto& reading) { return reading->figure->check == check; };
  return std::ranges::any_of(results.measurements, [&](const model::Measurement& each) {
    return old_sides.contains(each.target) &&
           std::ranges::any_of(analysis::readings_of(each, 0), is_checked);
  });
}

}  // namespace

void collect_checked_figures(model::Plan& plan) {
  const std::vector<Concern> concerns = concerns_after({}, plan.policy);
  for (const figures::Check* check : figures::checks()) {
    if (check->collected_by != nullptr && std::ranges::count(concerns, check->concern) > 0) {
      plan.procedure.*check->collected_by = true;
    }
  }
}

void extend_saved_policy(model::Results& results, model::PolicyRequest request) {
  if (std::exchange(request.all, false)) {
    request.usual = true;
    for (const figures::Check* check : figures::checks()) {
      if (!check->must_be_named &&
          (check->collected_by == nullptr || old_side_collected(results, check))) {
        request.fail_on.push_back(check->concern);
      }
    }
  }
  extend_policy(results.comparison.value().policy, request, results.benchmarks);
}

void extend_policy(model::Policy& policy, const model::PolicyRequest& request,
                   const std::vector<model::Benchmark>& benchmarks) {
  policy.fail_on = concerns_after(policy, request);
  policy.size_margin = request.size_margin ? request.size_margin : policy.size_margin;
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
