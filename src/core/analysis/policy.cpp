#include "core/analysis/policy.h"

#include <algorithm>

#include "core/analysis/checksums.h"

namespace twintick::analysis {
namespace {

using model::Concern;
using Amount = std::optional<double> model::Round::*;

std::optional<Interval> span_of(const model::Measurement& measurement, Amount amount) {
  std::optional<Interval> span;
  for (const model::Round& round : measurement.rounds) {
    if (const auto& value = round.*amount) {
      span = span ? Interval{std::min(span->low, *value), std::max(span->high, *value)}
                  : Interval{*value, *value};
    }
  }
  return span;
}

/// Where iterations differ in size, their mean varies a little with the count.
bool amount_changed(const model::Measurement& old_side, const model::Measurement& new_side,
                    Amount amount) {
  constexpr double tolerance = 1.01;
  const auto before = span_of(old_side, amount);
  const auto after = span_of(new_side, amount);
  return before && after &&
         (after->low > before->high * tolerance || before->low > after->high * tolerance);
}

bool inputs_changed(const model::Target& old_target, const model::Measurement& old_side,
                    const model::Target& new_target, const model::Measurement& new_side) {
  const auto& before = old_target.provenance;
  const auto& after = new_target.provenance;
  const bool known =
      before && after && !before->sources_digest.empty() && !after->sources_digest.empty();
  return (known && before->data_digest != after->data_digest) ||
         amount_changed(old_side, new_side, &model::Round::bytes_per_iteration) ||
         amount_changed(old_side, new_side, &model::Round::items_per_iteration);
}

}  // namespace

Terms::Terms(const model::Comparison& comparison)
    : usual_margin_(comparison.margin), current_(comparison) {
  for (const model::Allowance& allowance : comparison.policy.allowances) {
    allowances_.emplace(allowance.benchmark, &allowance);
  }
}

const model::Comparison& Terms::of(std::string_view benchmark) {
  const auto found = allowances_.find(benchmark);
  current_.margin =
      found == allowances_.end() ? usual_margin_ : found->second->margin.value_or(usual_margin_);
  return current_;
}

bool Terms::accepts(std::string_view benchmark) const {
  const auto found = allowances_.find(benchmark);
  return found != allowances_.end() && found->second->accepted;
}

std::vector<Concern> concerns_of(const Change& change, const Analysis& analysis) {
  const ComparedTarget& pair = analysis.compared[change.sides];
  const Cell& old_cell = analysis.cells(change.benchmark, pair.old_side);
  const Cell& new_cell = analysis.cells(change.benchmark, pair.new_side);
  std::vector<Concern> concerns;
  if (old_cell.summary && new_cell.summary) {
    const std::vector<model::Target>& targets = analysis.results->targets;
    if (!checksum_change(*old_cell.measurement, *new_cell.measurement).empty()) {
      concerns.push_back(Concern::Checksum);
    }
    if (inputs_changed(targets[pair.old_side], *old_cell.measurement, targets[pair.new_side],
                       *new_cell.measurement)) {
      concerns.push_back(Concern::Inputs);
    }
  }
  if (change.verdict == Verdict::Removed) {
    concerns.push_back(Concern::Removed);
  }
  // Without a measurement, an interrupted run has only not come so far.
  if (change.verdict == Verdict::Skipped && old_cell.status != model::Status::Skipped &&
      new_cell.measurement != nullptr) {
    concerns.push_back(Concern::Skipped);
  }
  if (change.allocations_rose) {
    concerns.push_back(Concern::Allocations);
  }
  return concerns;
}

bool work_changed(const Change& change) {
  return std::ranges::any_of(change.concerns, [](Concern concern) {
    return concern == Concern::Checksum || concern == Concern::Inputs;
  });
}

bool raises(const Analysis& analysis, Concern concern) {
  if (concern == Concern::Nothing) {
    return std::ranges::none_of(analysis.changes,
                                [](const Change& change) { return change.ratio.has_value(); });
  }
  return std::ranges::any_of(analysis.changes, [&](const Change& change) {
    return std::ranges::count(change.concerns, concern) > 0;
  });
}

bool fails_on(const model::Policy& policy, Concern concern) {
  return std::ranges::count(policy.fail_on, concern) > 0;
}

bool fails_gate(const Analysis& analysis, const model::Policy& policy) {
  const auto fails = [](const Change& change) {
    return change.verdict == Verdict::Error ||
           (change.verdict == Verdict::Regressed && !change.accepted);
  };
  return std::ranges::any_of(analysis.changes, fails) ||
         std::ranges::any_of(policy.fail_on, [&](Concern each) { return raises(analysis, each); });
}

}  // namespace twintick::analysis
