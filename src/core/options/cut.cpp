#include "core/options/cut.h"

#include <algorithm>
#include <set>

#include "core/analysis/analysis.h"
#include "core/options/flags.h"
#include "core/report/text/unicode.h"
#include "core/session/policy.h"
#include "core/session/selection.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using model::InputError;
using NameSet = std::set<std::string>;

void judge_again(model::Results& results, const Invocation& invocation) {
  const model::PolicyRequest& request = invocation.plan.policy;
  if (!results.comparison) {
    if (invocation.new_margin || request.all || !request.fail_on.empty() ||
        !request.allow.empty() || !request.accept.empty()) {
      throw InputError(
          "--margin, --size-margin, --allow, --fail-on and --accept need one file that twintick "
          "compare has "
          "saved");
    }
    return;
  }
  model::Comparison& comparison = *results.comparison;
  if (invocation.new_margin && *invocation.new_margin != comparison.margin) {
    results.notes.push_back(text::format(
        "Judged again, with a margin of {:g}% in place of {:g}%. Nothing was measured for that.",
        *invocation.new_margin * 100, comparison.margin * 100));
    comparison.margin = *invocation.new_margin;
  }
  session::extend_saved_policy(results, request);
}

/// What `--targets` chooses from: the columns, or in a comparison the pairs of them.
std::vector<std::string> target_choices(const model::Results& results) {
  std::vector<std::string> names;
  if (results.comparison) {
    std::ranges::transform(results.comparison->sides, std::back_inserter(names),
                           &model::Sides::target);
  } else {
    std::ranges::transform(results.targets, std::back_inserter(names), &model::Target::name);
  }
  return names;
}

/// "node" also stands for "node/BUILD" and "node (FILE)".
NameSet chosen_targets(const model::Results& results, const std::vector<std::string>& lists) {
  const std::vector<std::string> choices = target_choices(results);
  NameSet chosen;
  for (const std::string& list : lists) {
    for (const std::string& name : split_at_commas(list)) {
      const auto fits = [&](const std::string& choice) {
        return choice == name || choice.starts_with(name + " (") || choice.starts_with(name + '/');
      };
      if (std::ranges::none_of(choices, fits)) {
        throw InputError(text::format("--targets: the results have no '{}'; choose from {}", name,
                                      report::joined(choices, ", ")));
      }
      std::ranges::copy_if(choices, std::inserter(chosen, chosen.end()), fits);
    }
  }
  return lists.empty() ? NameSet(choices.begin(), choices.end()) : chosen;
}

struct TestedRow {
  std::string benchmark;
  std::string target;
  double p_value = 0;
};

std::vector<TestedRow> tested_rows(const model::Results& results) {
  std::vector<TestedRow> rows;
  if (results.comparison) {
    for (const analysis::Change& change : analysis::analyse(results, 0).changes) {
      if (change.p_regressed) {
        rows.push_back({results.benchmarks[change.benchmark].name,
                        results.comparison->sides[change.sides].target, *change.p_regressed});
      }
    }
  }
  return rows;
}

/// A confirmation is one of all the tests that were run. Picking among them afterwards must not
/// make it easier.
void remember_other_tests(model::Results& results, const std::vector<TestedRow>& tested,
                          const NameSet& targets) {
  NameSet benchmarks;
  for (const model::Benchmark& benchmark : results.benchmarks) {
    benchmarks.insert(benchmark.name);
  }
  for (const TestedRow& row : tested) {
    if (results.comparison &&
        !(targets.contains(row.target) && benchmarks.contains(row.benchmark))) {
      results.comparison->other_p_values.push_back(std::min(row.p_value, 1.0));
    }
  }
}

void keep_only(model::Results& results, NameSet columns) {
  if (results.comparison) {
    std::vector<model::Sides>& sides = results.comparison->sides;
    std::erase_if(sides, [&](const model::Sides& each) { return !columns.contains(each.target); });
    columns.clear();
    for (const model::Sides& each : sides) {
      columns.insert({each.old_side, each.new_side});
    }
  }
  std::erase_if(results.targets, [&](const auto& each) { return !columns.contains(each.name); });
  std::erase_if(results.measurements,
                [&](const auto& each) { return !columns.contains(each.target); });
  if (!columns.contains(results.baseline)) {
    results.baseline.clear();
  }
}

}  // namespace

model::Results compare_runs(report::NamedResults old_run, report::NamedResults new_run,
                            const Invocation& invocation, bool both_saved) {
  for (model::Results* run : {&old_run.results, &new_run.results}) {
    session::apply_filter(invocation.plan, *run);
    // A side that is measured now has taken the targets already, with their flags.
    if (both_saved && !run->comparison) {
      keep_only(*run, chosen_targets(*run, invocation.targets));
    }
  }
  std::vector<std::string> lost;
  const std::vector<std::string> kept = target_choices(new_run.results);
  if (both_saved || invocation.targets.empty()) {
    std::ranges::copy_if(target_choices(old_run.results), std::back_inserter(lost),
                         [&](const auto& name) { return std::ranges::count(kept, name) == 0; });
  }
  model::Results results =
      report::join_as_comparison(std::move(old_run), std::move(new_run), invocation.plan.margin);
  results.comparison.value().policy.lost_targets = std::move(lost);
  session::extend_saved_policy(results, invocation.plan.policy);
  return results;
}

void cut(model::Results& results, const Invocation& invocation) {
  judge_again(results, invocation);
  const model::Plan& plan = invocation.plan;
  if (!plan.filter && invocation.targets.empty()) {
    return;
  }
  const NameSet chosen = chosen_targets(results, invocation.targets);
  const std::vector<TestedRow> tested = tested_rows(results);
  keep_only(results, chosen);
  if (results.comparison && !invocation.targets.empty()) {
    results.comparison->policy.lost_targets.clear();
  }
  session::apply_filter(plan, results);
  remember_other_tests(results, tested, chosen);
  if (plan.filter && results.benchmarks.empty()) {
    throw InputError(text::format("no saved benchmark matches --filter '{}'", *plan.filter));
  }
  results.notes.emplace_back("This is a part of the saved results.");
}

}  // namespace twintick::options
