#include "core/history/account.h"

#include <algorithm>

#include "core/session/selection.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::history {
namespace {

Basis basis_of(const Point& point) {
  switch (point.state) {
    case State::Timed:
      return point.compared ? Basis::Measured : Basis::SameBuild;
    case State::Untried:
      return Basis::Untried;
    case State::Absent:
      return Basis::Absent;
    default:
      return Basis::Gap;
  }
}

void infer_between(Series& series, Ends ends, const Bars& bars) {
  const Curve& curve = series.curve;
  const auto change = curve.change(ends);
  if (!change || moves(*change, bars)) {
    return;
  }
  for (std::size_t commit = ends.first + 1; commit < ends.second; ++commit) {
    if (const State state = curve.points[commit].state;
        state == State::Absent || state == State::Failed) {
      return;
    }
  }
  const analysis::Ratio before = series.entries[ends.first].ratio.value();
  const analysis::Ratio after = series.entries[ends.second].ratio.value();
  const analysis::Interval both{
      std::min(before.interval.value().low, after.interval.value().low),
      std::max(before.interval.value().high, after.interval.value().high)};
  for (std::size_t commit = ends.first + 1; commit < ends.second; ++commit) {
    const double share =
        static_cast<double>(commit - ends.first) / static_cast<double>(ends.second - ends.first);
    if (Entry& entry = series.entries[commit]; entry.basis == Basis::Untried) {
      entry = {Basis::Inferred, {{before.value + share * (after.value - before.value), both}}};
    }
  }
}

Series series_of(Curve measured, const Bars& bars) {
  Series series{std::move(measured)};
  const Curve& curve = series.curve;
  series.findings = findings_of(curve, bars);
  for (std::size_t commit = 0; commit < curve.points.size(); ++commit) {
    const auto level = curve.level(commit);
    series.entries.push_back(
        {basis_of(curve.points[commit]), level ? std::optional(ratio_of(*level)) : std::nullopt});
  }
  for (std::size_t index = 1; index < curve.timed.size(); ++index) {
    infer_between(series, {curve.timed[index - 1], curve.timed[index]}, bars);
  }
  for (std::size_t index = 0; index < series.findings.size(); ++index) {
    const Finding& finding = series.findings[index];
    const auto [first, last] = finding.ends;
    const bool is_step = finding.kind == Finding::Kind::Step;
    for (std::size_t commit = is_step ? last : first + 1; commit <= last; ++commit) {
      Entry& entry = series.entries[commit];
      entry.finding = entry.finding || !entry.ratio ? entry.finding : index;
    }
  }
  return series;
}

}  // namespace

Account account_for(const std::string& name, const File& file, const Selection& selection) {
  Account account{Line(file.records, selection.tip), selection.least_step};
  if (account.line.size() == 0) {
    throw model::InputError(
        text::format("{}: it has no {}; measure with twintick history --from REV SOURCE", name,
                     selection.tip.empty() ? "commits" : "commit " + selection.tip.substr(0, 12)));
  }
  account.failures = build_failures(file.records, account.line, std::nullopt);
  const Bars bars(selection.least_step);
  const session::Matcher matches = session::make_matcher("--filter", selection.filter.value_or(""));
  std::vector<Curve> curves = curves_of(file.records, account.line, account.failures);
  for (Curve& curve : curves) {
    if (matches(curve.benchmark) &&
        (selection.targets.empty() || std::ranges::count(selection.targets, curve.target) > 0)) {
      account.series.push_back(series_of(std::move(curve), bars));
    }
  }
  if (account.series.empty()) {
    throw model::InputError(
        name + (curves.empty() ? ": it has no comparison on this branch; measure with --from REV"
                               : ": --filter and --targets leave none of its curves"));
  }
  account.notes = notes_on(account, file, selection.shallow);
  return account;
}

}  // namespace twintick::history
