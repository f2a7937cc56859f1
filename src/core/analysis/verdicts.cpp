#include "core/analysis/verdicts.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "core/analysis/checksums.h"
#include "core/analysis/gate.h"
#include "core/analysis/order.h"
#include "core/analysis/policy.h"
#include "text/format.h"

namespace twintick::analysis {
namespace {

void remark(Change& change, const std::string& text) {
  change.message += (change.message.empty() || text.empty() ? "" : "; ") + text;
}

std::string reasons(const Cell& old_cell, const Cell& new_cell, model::Status status) {
  if (old_cell.status != status) {
    return "new: " + new_cell.message;
  }
  if (new_cell.status != status) {
    return "old: " + old_cell.message;
  }
  return old_cell.message == new_cell.message
             ? new_cell.message
             : text::format("old: {}; new: {}", old_cell.message, new_cell.message);
}

bool is_registered(const Cell& cell) {
  return cell.measurement == nullptr ||
         cell.measurement->skip_reason != model::SkipReason::NotRegistered;
}

/// For a pair of which at least one side has no time.
Change without_ratio(const Cell& old_cell, const Cell& new_cell) {
  Change change;
  const bool in_old = is_registered(old_cell);
  const bool in_new = is_registered(new_cell);
  if (new_cell.status == model::Status::Error) {
    change.verdict = Verdict::Error;
    change.message = reasons(old_cell, new_cell, model::Status::Error);
    return change;
  }
  if (old_cell.status == model::Status::Error && new_cell.summary) {
    change.verdict = Verdict::Added;
    change.message = "repaired; the old side fails: " + old_cell.message;
  } else if (in_old == in_new) {
    change.verdict = Verdict::Skipped;
    change.message = reasons(old_cell, new_cell, model::Status::Skipped);
  } else {
    change.verdict = in_new ? Verdict::Added : Verdict::Removed;
  }
  change.old_ns = old_cell.summary ? std::optional(old_cell.summary->time) : std::nullopt;
  change.new_ns = new_cell.summary ? std::optional(new_cell.summary->time) : std::nullopt;
  return change;
}

/// The verdict of a change that is not a confirmed regression.
void read_interval(Change& change, double margin, double improved_below) {
  if (!change.ratio) {
    change.message = "the two sides have no round in common";
  } else if (!change.ratio->interval) {
    change.message = text::format("too few rounds for an interval ({}); use --rounds 6 or more",
                                  change.ratio->rounds);
  } else if (const Interval interval = *change.ratio->interval; interval.high < improved_below) {
    change.verdict = Verdict::Improved;
  } else if (interval.low >= 1 / (1 + margin) && interval.high <= 1 + margin) {
    change.verdict = Verdict::Unchanged;
  }
}

Change without_divisor() {
  Change change;
  change.message = "the old time is zero, so there is no ratio";
  change.warnings = {Warning::ZeroBaseline};
  return change;
}

std::optional<double> average_time(const model::Measurement& measurement, RoundRange range,
                                   Average average) {
  std::vector<model::Round> rounds = measurement.rounds;
  std::erase_if(rounds, [&](const model::Round& round) { return !range.holds(round); });
  if (rounds.empty()) {
    return std::nullopt;
  }
  return average == Average::Mean ? mean(times_of(rounds)) : time_of(rounds);
}

/// Screening picks what looks slow, so its rounds would overstate a suspect: only fresh ones count.
Change judge_paired(const model::Measurement& old_side, const model::Measurement& new_side,
                    const model::Comparison& comparison, bool interrupted) {
  const Screening screening = screen(old_side, new_side, comparison);
  const auto [average, suspect, close] = screening;
  const RoundRange fresh{.first = comparison.screening_rounds};
  // A test that is cut short has not had the rounds that were fixed for it.
  const bool confirming =
      (suspect || close) && !interrupted && paired_evidence(new_side, old_side, fresh).rounds > 0;
  const RoundRange range = confirming ? fresh : RoundRange{0, comparison.screening_rounds};
  const Evidence evidence = paired_evidence(new_side, old_side, range, average);
  Change change;
  change.ratio = evidence.ratio();
  if (evidence.rounds > 0 && !change.ratio) {
    return without_divisor();
  }
  change.rounds = range;
  change.average = average;
  change.old_ns = average_time(old_side, range, average);
  change.new_ns = average_time(new_side, range, average);
  read_interval(change, comparison.margin, 1 / (1 + comparison.margin));
  if (suspect || confirming) {
    change.p_regressed = confirming ? p_regressed(evidence, screening, comparison) : 1;
    change.untested = !confirming;
    const char* const untested = interrupted
                                     ? "suspected, but the run ended before it could be confirmed"
                                     : "suspected, but no fresh rounds were run to confirm it";
    change.message = confirming ? text::format("suspected, but not confirmed in {} fresh rounds",
                                               evidence.rounds)
                                : untested;
  }
  return change;
}

/// Of a sample; or of a round, where the fastest samples are those without the rare work.
double best_time(const model::Measurement& measurement, const Summary& summary) {
  return summary.spanned ? std::ranges::min(round_averages(measurement, Average::Mean))
                         : summary.min;
}

Change judge_unpaired(const Cell& old_cell, const Summary& before, const Cell& new_cell,
                      const Summary& after, double margin) {
  const Evidence evidence = unpaired_evidence(*new_cell.measurement, *old_cell.measurement);
  const double threshold = (1 + margin) * drift_allowance;
  Change change;
  change.ratio = evidence.ratio();
  if (!change.ratio) {
    return without_divisor();
  }
  change.old_ns = before.time;
  change.new_ns = after.time;
  // A busy spell slows most of a run but rarely its best moments; a change of code moves both.
  const double best_before = best_time(*old_cell.measurement, before);
  const double best_after = best_time(*new_cell.measurement, after);
  const bool best_slower = best_after > best_before * threshold;
  const bool best_faster = best_before > best_after * threshold;
  read_interval(change, margin, best_faster ? 1 / threshold : 0);
  change.p_regressed = best_slower ? evidence.p_above(threshold) : 1;
  const auto& interval = change.ratio->interval;
  if (!interval || (best_slower && interval->low > threshold)) {
    // Where the test passes after all, `confirm` replaces this.
    change.message = text::format(
        "too few rounds to tell ({}); measure both sides with more --rounds", evidence.rounds);
    change.untested = best_slower && change.ratio->value > threshold;
  } else if (change.verdict != Verdict::Inconclusive) {
    const auto by_mean =
        unpaired_evidence(*new_cell.measurement, *old_cell.measurement, Average::Mean).ratio();
    if (by_mean && by_mean->interval && by_mean->interval->low > 1 + margin) {
      change.verdict = Verdict::Inconclusive;
      change.message = "the mean time rose, as when a few batches stall; compare live to settle it";
    }
  } else if (interval->low > 1 + margin || interval->high < 1 / (1 + margin)) {
    change.message = "separate runs can differ this much by themselves; compare live to settle it";
  }
  return change;
}

Change judge(const Cell& old_cell, const Cell& new_cell, bool paired,
             const model::Comparison& comparison, bool interrupted) {
  if (!old_cell.summary || !new_cell.summary) {
    return without_ratio(old_cell, new_cell);
  }
  if (old_cell.summary->time == 0) {
    return without_divisor();
  }
  return paired
             ? judge_paired(*old_cell.measurement, *new_cell.measurement, comparison, interrupted)
             : judge_unpaired(old_cell, *old_cell.summary, new_cell, *new_cell.summary,
                              comparison.margin);
}

/// The paired or the unpaired changes that may turn out `regressed` are tested together.
void confirm(Analysis& analysis, const model::Comparison& comparison, bool paired) {
  std::vector<Change*> changes;
  std::vector<double> p_values;
  for (Change& change : analysis.changes) {
    if (change.p_regressed && analysis.compared[change.sides].paired == paired) {
      changes.push_back(&change);
      p_values.push_back(*change.p_regressed);
    }
  }
  std::ranges::copy(comparison.other_p_values, std::back_inserter(p_values));
  const double share = share_of_run(analysis.results->shards);
  const std::vector<bool> rejected = holm(p_values, share * (paired ? gate_level : unpaired_level));
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Change& change = *changes[i];
    if (rejected[i] && change.ratio) {
      change.verdict = Verdict::Regressed;
      change.message = change.ratio->paired
                           ? text::format("confirmed in {} fresh rounds", change.ratio->rounds)
                           : "";
    }
  }
}

void add_remarks(Change& change, const Analysis& analysis, const model::Comparison& terms) {
  const ComparedTarget& target = analysis.compared[change.sides];
  const Cell& old_cell = analysis.old_cell(change);
  const Cell& new_cell = analysis.new_cell(change);
  if (change.average == Average::Mean) {
    remark(change, "these are means: the change is in too few batches for the median to see");
  }
  std::vector<Warning>& warnings = change.warnings;
  warnings.insert(warnings.end(), old_cell.warnings.begin(), old_cell.warnings.end());
  warnings.insert(warnings.end(), new_cell.warnings.begin(), new_cell.warnings.end());
  if (!target.paired && (change.verdict == Verdict::Added || change.verdict == Verdict::Removed)) {
    remark(change, "or one run did not select it");
  }
  if (old_cell.summary && new_cell.summary) {
    remark(change, new_cell.message.empty() ? old_cell.message : new_cell.message);
    remark(change, checksum_change(*old_cell.measurement, *new_cell.measurement));
    change.readings = pair_readings(old_cell.readings, new_cell.readings, terms);
    for (const std::string& text : remarks_on(change.readings, terms.policy)) {
      remark(change, text);
    }
    const std::vector<model::Target>& targets = analysis.results->targets;
    const std::vector<Warning> differences = differences_between(
        targets[target.old_side].environment, targets[target.new_side].environment);
    warnings.insert(warnings.end(), differences.begin(), differences.end());
    if (sampled_differently(targets[target.old_side], *old_cell.measurement,
                            targets[target.new_side], *new_cell.measurement)) {
      warnings.push_back(Warning::DifferentSampling);
    }
  }
  std::ranges::sort(warnings);
  warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
}

void remark_on_policy(Change& change, const Terms& terms) {
  if (has_concern(change, model::Concern::Inputs)) {
    remark(change, "the inputs changed");
  }
  if (change.ratio && change.margin != terms.usual_margin()) {
    remark(change, text::format("its margin is {:g}%", change.margin * 100));
  }
  remark(change, change.accepted ? "accepted" : "");
}

/// Regressions, then errors, then all that has a ratio from slowest to fastest, then the rest.
auto report_order(const Change& change) {
  const bool by_ratio =
      change.verdict >= Verdict::Inconclusive && change.verdict <= Verdict::Improved;
  return std::tuple(by_ratio ? Verdict::Inconclusive : change.verdict,
                    change.ratio ? -change.ratio->value : 1.0, change.benchmark, change.sides);
}

/// Gives whether any were dropped. One that has none of these rounds stays as it is.
bool keep_rounds(model::Measurement& measurement, RoundRange range) {
  const auto is_outside = [&](const model::Round& round) { return !range.holds(round); };
  return !std::ranges::all_of(measurement.rounds, is_outside) &&
         std::erase_if(measurement.rounds, is_outside) > 0;
}

void keep_rounds(Cell& cell, RoundRange range) {
  if (!cell.summary) {
    return;
  }
  const auto kept = std::make_shared<model::Measurement>(*cell.measurement);
  if (!keep_rounds(*kept, range)) {
    return;
  }
  Summary summary = summarise(kept->rounds);
  // A verdict's remark on this is of all rounds.
  summary.checksum = std::move(cell.summary->checksum);
  cell.summary = std::move(summary);
  cell.recounted = kept;
  cell.measurement = kept.get();
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 8> names{"regressed", "error", "inconclusive", "unchanged",
                                                  "improved",  "added", "removed",      "skipped"};
  return names.at(static_cast<std::size_t>(verdict));
}

Analysis as_judged(Analysis analysis) {
  for (const Change& change : analysis.changes) {
    const ComparedTarget& target = analysis.compared[change.sides];
    for (const std::size_t column : {target.old_side, target.new_side}) {
      keep_rounds(analysis.cells(change.benchmark, column), change.rounds);
    }
  }
  return analysis;
}

bool keep_judged_rounds(model::Results& results) {
  std::map<std::pair<std::string, std::string>, RoundRange> ranges;
  const Analysis analysis = analyse(results, 0);
  for (const Change& change : analysis.changes) {
    const ComparedTarget& target = analysis.compared[change.sides];
    for (const std::size_t column : {target.old_side, target.new_side}) {
      ranges[{results.benchmarks[change.benchmark].name, results.targets[column].name}] =
          change.rounds;
    }
  }
  bool dropped = false;
  for (model::Measurement& each : results.measurements) {
    dropped = keep_rounds(each, ranges[{each.benchmark, each.target}]) || dropped;
  }
  return dropped;
}

void add_verdicts(Analysis& analysis, const model::Comparison& comparison) {
  const std::vector<model::Benchmark>& benchmarks = analysis.results->benchmarks;
  Terms terms(comparison);
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    const model::Comparison& own = terms.of(benchmarks[row].name);
    for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
      const ComparedTarget& target = analysis.compared[sides];
      Change& change = analysis.changes.emplace_back(
          judge(analysis.cells(row, target.old_side), analysis.cells(row, target.new_side),
                target.paired, own, analysis.results->interrupted));
      change.benchmark = row;
      change.sides = sides;
      change.margin = own.margin;
    }
  }
  for (const bool paired : {true, false}) {
    confirm(analysis, comparison, paired);
  }
  for (Change& change : analysis.changes) {
    add_remarks(change, analysis, terms.of(benchmarks[change.benchmark].name));
  }
  apply_policy(analysis, comparison.policy, terms);
  for (Change& change : analysis.changes) {
    remark_on_policy(change, terms);
  }
  std::ranges::sort(analysis.changes, {}, report_order);
}

}  // namespace twintick::analysis
