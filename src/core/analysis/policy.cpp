#include "core/analysis/policy.h"

#include <algorithm>
#include <array>
#include <set>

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

/// The two sides of a change.
struct Pair {
  Pair(const Change& change, const Analysis& analysis)
      : columns(analysis.compared[change.sides]),
        old_cell(analysis.old_cell(change)),
        new_cell(analysis.new_cell(change)),
        old_origin(origin_of(analysis.results->targets[columns.old_side])),
        new_origin(origin_of(analysis.results->targets[columns.new_side])) {}

  /// Null where the data is not known, as in Google Benchmark's results.
  static const model::Provenance* origin_of(const model::Target& target) {
    const auto& origin = target.provenance;
    return origin && !origin->sources_digest.empty() ? &*origin : nullptr;
  }

  [[nodiscard]] bool timed() const { return old_cell.summary && new_cell.summary; }

  const ComparedTarget& columns;
  const Cell& old_cell;
  const Cell& new_cell;
  const model::Provenance* old_origin;
  const model::Provenance* new_origin;
};

constexpr std::array amounts{&model::Round::bytes_per_iteration,
                             &model::Round::items_per_iteration};

bool inputs_changed(const Pair& pair) {
  const auto changed = [&](Amount amount) {
    return amount_changed(*pair.old_cell.measurement, *pair.new_cell.measurement, amount);
  };
  return (pair.old_origin != nullptr && pair.new_origin != nullptr &&
          pair.old_origin->data_digest != pair.new_origin->data_digest) ||
         std::ranges::any_of(amounts, changed);
}

/// The old side says what its inputs are, and the new side does not.
bool inputs_unknown(const Pair& pair) {
  const auto dropped = [&](Amount amount) {
    return span_of(*pair.old_cell.measurement, amount) &&
           !span_of(*pair.new_cell.measurement, amount);
  };
  return (pair.old_origin != nullptr && !pair.old_origin->data_digest.empty() &&
          pair.new_origin == nullptr) ||
         std::ranges::any_of(amounts, dropped);
}

/// Both sides have every figure of that check.
bool can_be_made(const figures::Check& check, const Pair& pair) {
  return std::ranges::all_of(figures::all(), [&](const figures::Figure& figure) {
    return figure.check != &check ||
           (find_reading(pair.old_cell.readings, figure.name) != nullptr &&
            find_reading(pair.new_cell.readings, figure.name) != nullptr);
  });
}

/// The suites, each with a position in `Comparison::sides`, of which some row has a ratio.
using ComparedSuites = std::set<std::pair<std::string_view, std::size_t>>;

/// A row that only the old side fails is repaired. But one that had good rounds first may have
/// failed by chance, and a whole suite that fails on a target, as when it does not build there,
/// hides whatever the new side does to it.
bool hidden_by_old_side(const Change& change, const Pair& pair, std::string_view suite,
                        const ComparedSuites& compared) {
  if (pair.old_cell.status != model::Status::Error || !pair.new_cell.summary) {
    return false;
  }
  const model::Measurement& old_side = *pair.old_cell.measurement;
  const bool failed_late = old_side.status == model::Status::Error && !old_side.rounds.empty();
  return !compared.empty() && (failed_late || !compared.contains({suite, change.sides}));
}

bool cut_short(const Change& change, const Pair& pair, const model::Results& results) {
  if (pair.timed()) {
    // Its rounds are not the number that its verdict needs.
    return results.interrupted && pair.columns.paired;
  }
  const auto may_have_time = [](const Cell& cell) {
    return cell.summary || cell.measurement == nullptr;
  };
  return change.verdict == Verdict::Skipped && may_have_time(pair.old_cell) &&
         may_have_time(pair.new_cell) && (results.interrupted || pair.old_cell.summary);
}

std::vector<Lapse> lapses_of(const Change& change, const Analysis& analysis,
                             const model::Policy& policy, const ComparedSuites& compared) {
  const Pair pair(change, analysis);
  const model::Results& results = *analysis.results;
  if (cut_short(change, pair, results)) {
    return {{"Not checked, since the run ended too early"}};
  }
  if (hidden_by_old_side(change, pair, results.benchmarks[change.benchmark].suite, compared)) {
    return {{"Not checked, since the old side failed"}};
  }
  std::vector<Lapse> lapses;
  if (!pair.timed()) {
    return lapses;
  }
  if (change.untested && change.verdict != Verdict::Regressed) {
    lapses.push_back({"Looks slower, but has too few rounds to be tested"});
  }
  if (!change.ratio && pair.new_cell.summary->max > 0) {
    lapses.push_back({"Not checked, since the two times give no ratio"});
  }
  if (fails_on(policy, Concern::Checksum) &&
      checksum_escapes(*pair.old_cell.measurement, *pair.new_cell.measurement)) {
    lapses.push_back(
        {"The checksum could not be checked, since the new side has none, or one of another type "
         "or count of iterations",
         Concern::Checksum});
  }
  if (fails_on(policy, Concern::Inputs) && inputs_unknown(pair)) {
    lapses.push_back({"The inputs could not be checked, since the new side does not state them",
                      Concern::Inputs});
  }
  for (const figures::Check* check : figures::checks()) {
    if (fails_on(policy, check->concern) && !can_be_made(*check, pair)) {
      lapses.push_back({check->unmade, check->concern});
    }
  }
  return lapses;
}

/// In the order of the enumeration.
std::vector<Concern> concerns_of(const Change& change, const Pair& pair) {
  std::set<Concern> concerns;
  if (pair.timed()) {
    if (!checksum_change(*pair.old_cell.measurement, *pair.new_cell.measurement).empty()) {
      concerns.insert(Concern::Checksum);
    }
    if (inputs_changed(pair)) {
      concerns.insert(Concern::Inputs);
    }
  }
  if (change.verdict == Verdict::Removed) {
    concerns.insert(Concern::Removed);
  }
  // Without a measurement, an interrupted run has only not come so far.
  if (change.verdict == Verdict::Skipped && pair.old_cell.status != model::Status::Skipped &&
      pair.new_cell.measurement != nullptr) {
    concerns.insert(Concern::Skipped);
  }
  for (const auto& [before, after, changed] : change.readings) {
    if (changed && before->figure->check != nullptr && after->value > before->value) {
      concerns.insert(before->figure->check->concern);
    }
  }
  if (!change.lapses.empty()) {
    concerns.insert(Concern::Unchecked);
  }
  return {concerns.begin(), concerns.end()};
}

bool loses_targets(const Analysis& analysis, Concern concern) {
  const auto& comparison = analysis.results->comparison;
  return concern == Concern::Unchecked && comparison && !comparison->policy.lost_targets.empty();
}

bool is_excused(const Analysis& analysis, Concern concern) {
  // Every row has a part in an empty comparison.
  const auto lets_through = [&](const Change& change) {
    return change.excused || (concern != Concern::Empty && !has_concern(change, concern));
  };
  return !analysis.changes.empty() && !loses_targets(analysis, concern) &&
         std::ranges::all_of(analysis.changes, lets_through);
}

}  // namespace

Terms::Terms(const model::Comparison& comparison)
    : usual_margin_(comparison.margin), current_(comparison) {
  for (const model::Allowance& allowance : comparison.policy.allowances) {
    allowances_.emplace(allowance.benchmark, &allowance);
  }
}

const model::Comparison& Terms::of(std::string_view benchmark) {
  const model::Allowance* own = allowance_for(benchmark);
  current_.margin = own == nullptr ? usual_margin_ : own->margin.value_or(usual_margin_);
  return current_;
}

const model::Allowance* Terms::allowance_for(std::string_view benchmark) const {
  const auto found = allowances_.find(benchmark);
  return found == allowances_.end() ? nullptr : found->second;
}

void apply_policy(Analysis& analysis, const model::Policy& policy, const Terms& terms) {
  const std::vector<model::Benchmark>& benchmarks = analysis.results->benchmarks;
  ComparedSuites compared;
  for (const Change& change : analysis.changes) {
    if (change.ratio) {
      compared.emplace(benchmarks[change.benchmark].suite, change.sides);
    }
  }
  const auto fails = [&](Concern concern) { return fails_on(policy, concern); };
  for (Change& change : analysis.changes) {
    change.lapses = lapses_of(change, analysis, policy, compared);
    change.concerns = concerns_of(change, {change, analysis});
    if (const model::Allowance* own = terms.allowance_for(benchmarks[change.benchmark].name)) {
      change.excused = own->excused;
      change.accepted = (own->accepted && change.verdict == Verdict::Regressed) ||
                        (own->excused && std::ranges::any_of(change.concerns, fails));
    }
  }
}

bool has_concern(const Change& change, Concern concern) {
  return std::ranges::count(change.concerns, concern) > 0;
}

bool work_changed(const Change& change) {
  return has_concern(change, Concern::Checksum) || has_concern(change, Concern::Inputs);
}

bool raises(const Analysis& analysis, Concern concern) {
  if (concern == Concern::Empty) {
    // Other shards may have what is missing here.
    return !analysis.results->shards &&
           std::ranges::none_of(analysis.changes,
                                [](const Change& change) { return change.ratio.has_value(); });
  }
  return loses_targets(analysis, concern) ||
         std::ranges::any_of(analysis.changes,
                             [&](const Change& change) { return has_concern(change, concern); });
}

bool fails_on(const model::Policy& policy, Concern concern) {
  return std::ranges::count(policy.fail_on, concern) > 0;
}

std::vector<Concern> failing_concerns(const Analysis& analysis, const model::Policy& policy) {
  const std::set<Concern> asked(policy.fail_on.begin(), policy.fail_on.end());
  std::vector<Concern> failing;
  std::ranges::copy_if(asked, std::back_inserter(failing), [&](Concern concern) {
    return raises(analysis, concern) && !is_excused(analysis, concern);
  });
  return failing;
}

bool fails_gate(const Analysis& analysis, const model::Policy& policy) {
  const auto fails = [](const Change& change) {
    return change.verdict == Verdict::Error ||
           (change.verdict == Verdict::Regressed && !change.accepted);
  };
  return std::ranges::any_of(analysis.changes, fails) ||
         !failing_concerns(analysis, policy).empty();
}

}  // namespace twintick::analysis
