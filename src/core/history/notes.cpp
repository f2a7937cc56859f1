#include <algorithm>
#include <cmath>

#include "core/analysis/logarithm.h"
#include "core/history/account.h"
#include "core/report/text/numbers.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::history {
namespace {

using Notes = std::vector<std::string>;
using Names = std::set<std::string>;

void note_other_commits(Notes& notes, const Line& line, const File& file, bool shallow) {
  Names machines;
  Names elsewhere;
  for (const Record& record : file.records) {
    if (const auto& comparison = record.comparison; comparison) {
      if (line.find(comparison->new_commit)) {
        machines.insert(comparison->machine);
      } else {
        elsewhere.insert(comparison->new_commit);
      }
    }
  }
  if (!elsewhere.empty()) {
    notes.push_back(text::format(
        "Left out: {} that the file has measured, but not on the way from {} to {}. They are "
        "later, "
        "on another branch, or from before this one was rewritten; or the commits that lead from "
        "them to here are missing, and an earlier --from adds those.",
        report::counted(elsewhere.size(), "commit"), line.name(0), line.name(line.size() - 1)));
  }
  if (shallow) {
    notes.emplace_back(
        "This clone is shallow, so new points are measured against a recent commit, and their "
        "errors add up. Get the rest with git fetch --unshallow.");
  }
  if (machines.size() > 1) {
    notes.push_back(text::format("The points are from {} kinds of processor: {}.", machines.size(),
                                 report::listed(machines)));
  }
}

/// Where benchmarks end and begin.
void note_names(Notes& notes, const Account& account) {
  std::map<std::size_t, std::pair<Names, Names>> changes;
  for (const Series& series : account.series) {
    const Curve& curve = series.curve;
    std::optional<bool> was_there;
    for (std::size_t commit = 0; commit < curve.points.size(); ++commit) {
      const State state = curve.points[commit].state;
      if (state == State::Untried || state == State::Broken) {
        continue;
      }
      const bool is_there = state != State::Absent;
      if (was_there == !is_there) {
        (is_there ? changes[commit].second : changes[commit].first).insert(curve.benchmark);
      }
      was_there = is_there;
    }
  }
  for (const auto& [commit, names] : changes) {
    const std::string gone = report::listed(names.first);
    const std::string added = report::listed(names.second);
    const std::string at = account.line.name(commit);
    if (gone.empty()) {
      notes.push_back(text::format("New at {}, with ratios to that commit: {}.", at, added));
    } else if (added.empty()) {
      notes.push_back(text::format("Gone at {}: {}.", at, gone));
    } else {
      notes.push_back(
          text::format("Perhaps renamed at {}: {} to {}. A new name has a new curve, with ratios "
                       "to that commit.",
                       at, gone, added));
    }
  }
}

/// The place where the largest step could lie unseen.
void note_doubt(Notes& notes, const Account& account, const Series& series) {
  const Curve& curve = series.curve;
  const Bars bars(account.least_step);
  double most = 0;
  Ends where;
  for (std::size_t index = 1; index < curve.timed.size(); ++index) {
    const Ends ends{curve.timed[index - 1], curve.timed[index]};
    const Link link = curve.link(ends.first, ends.second);
    const auto direct = curve.touch(ends) ? link.estimate() : std::nullopt;
    const auto change = direct ? direct : curve.change(ends);
    if (change && may_hide_step(*change, bars) &&
        (!direct || shows_step(link, bars) == Answer::Open) &&
        std::abs(change->value) + 2 * change->error() > most) {
      most = std::abs(change->value) + 2 * change->error();
      where = ends;
    }
  }
  if (most > 0) {
    notes.push_back(
        text::format("{}: a step of up to {:.1f}% may lie unconfirmed between {} and {}.",
                     series.name(), 100 * (analysis::portable_exp2(most) - 1),
                     account.line.name(where.first), account.line.name(where.second)));
  }
}

void note_unjoined(Notes& notes, const Account& account, const Series& series) {
  const Curve& curve = series.curve;
  const auto unjoined =
      std::ranges::find_if(curve.timed, [&](std::size_t commit) { return !curve.level(commit); });
  if (unjoined != curve.timed.end()) {
    const std::string first = account.line.name(curve.timed.front());
    notes.push_back(
        text::format("{}: no comparison leads from {} to {}, so that has no ratio; use --from {}.",
                     series.name(), first, account.line.name(*unjoined), first));
  }
}

}  // namespace

std::vector<std::string> notes_on(const Account& account, const File& file, bool shallow) {
  Notes notes = file.notes;
  note_other_commits(notes, account.line, file, shallow);
  note_names(notes, account);
  for (const Series& series : account.series) {
    note_unjoined(notes, account, series);
    note_doubt(notes, account, series);
  }
  return notes;
}

}  // namespace twintick::history
