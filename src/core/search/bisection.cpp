#include "core/search/bisection.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/analysis/analysis.h"
#include "core/analysis/policy.h"
#include "text/format.h"

namespace twintick::search {
namespace {

using Ending = model::BisectionEnding;

/// The median of three outvotes one comparison that went wrong.
constexpr std::size_t most_probes = 3;
/// A failure counts as this ratio, and any time as 1.
constexpr double failure_ratio = 4;
constexpr double no_slowdown_counts = 1000;

std::string percent_text(double ratio) {
  return text::format("{:+.1f}%", (ratio - 1) * 100);
}

bool has_broken(const analysis::Analysis& shown, const analysis::Change& change) {
  return change.verdict == analysis::Verdict::Error &&
         shown.cells(change.benchmark, shown.compared[change.sides].old_side).summary;
}

/// Of the compressed sizes of a row's suite.
std::optional<double> size_ratio(const analysis::Analysis& shown, const analysis::Change& change) {
  const auto* before = analysis::find_reading(shown.old_cell(change).readings, "compressed_bytes");
  const auto* after = analysis::find_reading(shown.new_cell(change).readings, "compressed_bytes");
  if (before == nullptr || after == nullptr) {
    return std::nullopt;
  }
  return after->value.value() / before->value.value();
}

/// The change whose suite has grown most, if any is past the margin.
const analysis::Change* most_grown(const analysis::Analysis& shown) {
  const analysis::Change* most = nullptr;
  for (const analysis::Change& change : shown.changes) {
    if (has_concern(change, model::Concern::Size) &&
        (most == nullptr || size_ratio(shown, change) > size_ratio(shown, *most))) {
      most = &change;
    }
  }
  return most;
}

/// Of ends between which nothing has regressed or broken. It claims no more than was checked.
Ending without_regression(const analysis::Analysis& shown) {
  using model::Concern;
  if (raises(shown, Concern::Empty)) {
    return {Ending::Outcome::Undecided,
            "No benchmark has a time at both ends, so there is nothing to follow."};
  }
  const auto unjudged = std::ranges::find_if(shown.changes, [](const analysis::Change& change) {
    return change.verdict == analysis::Verdict::Error || has_concern(change, Concern::Unchecked);
  });
  if (unjudged != shown.changes.end()) {
    return {Ending::Outcome::Undecided,
            text::format("No slowdown was confirmed, but {} could not be compared; name other "
                         "ends, or leave it out with --filter.",
                         shown.results->benchmarks[unjudged->benchmark].name)};
  }
  const bool partly = raises(shown, Concern::Removed) || raises(shown, Concern::Skipped);
  return {
      Ending::Outcome::Alike,
      text::format("The two ends do not differ{}: no slowdown beyond the margin was confirmed{}.",
                   partly ? " in the benchmarks that both run" : "",
                   shown.results->comparison.value().policy.size_margin
                       ? ", and no size grew by more than --size-margin"
                       : "")};
}

}  // namespace

Bisection::Bisection(std::vector<Commit> commits, model::Plan plan)
    : commits_(std::move(commits)), plan_(std::move(plan)), probes_(commits_.size()) {
  if (commits_.size() == 1) {
    ending_ = {Ending::Outcome::Alike, "The two ends do not differ: they are the same commit."};
  }
}

BisectionStep Bisection::next() {
  pending_ = decide();
  return pending_;
}

BisectionStep Bisection::decide() const {
  const std::size_t last = commits_.size() - 1;
  if (ending_) {
    return end(0, last, *ending_);
  }
  if (!lead_) {
    return step(0, last, text::format("Comparing the ends, {} and {}", named(0), named(last)));
  }
  const auto [fast, slow] = bounds();
  if (const auto found = confirmations_.find(slow);
      found != confirmations_.end() && found->second) {
    return end(fast, slow,
               {Ending::Outcome::Found,
                text::format("The {} came with this commit:", sought()),
                {commits_[slow]}});
  }
  for (const std::size_t bound : {fast, slow}) {
    if (probes_[bound].doubtful && may_repeat(bound)) {
      return probe(bound, "again, since it is near the threshold");
    }
  }
  if (const auto commit = middle(fast, slow)) {
    return probe(*commit, text::format("({} commits are left)", slow - fast));
  }
  return settle(fast, slow);
}

/// Nothing between the two is left to measure.
BisectionStep Bisection::settle(std::size_t fast, std::size_t slow) const {
  if (fast + 1 < slow) {
    Ending ending{
        Ending::Outcome::Undecided,
        text::format(
            "The {} came with one of these commits; only the last of them can be measured:",
            sought())};
    for (std::size_t commit = fast + 1; commit <= slow; ++commit) {
      ending.commits.push_back(commits_[commit]);
    }
    return end(fast, slow, std::move(ending));
  }
  if (!confirmations_.contains(slow)) {
    BisectionStep confirmation =
        step(fast, slow, text::format("Confirming {} against its parent", named(slow)));
    confirmation.confirming = true;
    if (lead_.value().trouble != Trouble::Growth) {
      confirmation.plan.margin = std::min(lead_.value().margin, lead_.value().threshold - 1);
    }
    return confirmation;
  }
  // One of the two may have been put on the wrong side.
  for (const std::size_t bound : {fast, slow}) {
    if (may_repeat(bound)) {
      return probe(bound, "again, since the answer was not confirmed");
    }
  }
  if (lead_.value().trouble == Trouble::Failure) {
    return end(fast, slow,
               {Ending::Outcome::Undecided,
                text::format("{} failed at {}, but not again beside a parent that passes. It may "
                             "fail by chance, or be close to its --timeout.",
                             lead_.value().benchmark, named(slow))});
  }
  return end(
      fast, slow,
      {Ending::Outcome::Undecided,
       text::format("Half of the slowdown is reached at {}, but that commit is not "
                    "confirmed to be slower than its parent. The slowdown may be spread over "
                    "several commits; try more --rounds, or a smaller --margin.",
                    named(slow))});
}

/// The first slow commit, and the last fast one before it.
std::pair<std::size_t, std::size_t> Bisection::bounds() const {
  std::size_t fast = 0;
  for (std::size_t commit = 1; commit + 1 < commits_.size(); ++commit) {
    const Probe& probe = probes_[commit];
    if (probe.ratios.empty()) {
      continue;
    }
    if (analysis::median(probe.ratios) > lead_.value().threshold) {
      return {fast, commit};
    }
    fast = commit;
  }
  return {fast, commits_.size() - 1};
}

/// The commit nearest to the middle that is not known to be unusable.
std::optional<std::size_t> Bisection::middle(std::size_t fast, std::size_t slow) const {
  const auto distance = [&](std::size_t commit) {
    return std::max(2 * commit, fast + slow) - std::min(2 * commit, fast + slow);
  };
  std::optional<std::size_t> best;
  for (std::size_t commit = fast + 1; commit < slow; ++commit) {
    if (!probes_[commit].unusable && (!best || distance(commit) < distance(*best))) {
      best = commit;
    }
  }
  return best;
}

bool Bisection::may_repeat(std::size_t commit) const {
  const Probe& probe = probes_[commit];
  return !probe.unusable && !probe.ratios.empty() && probe.ratios.size() < most_probes;
}

BisectionStep Bisection::step(std::size_t old_commit, std::size_t new_commit,
                              std::string text) const {
  BisectionStep result{std::nullopt,
                       static_cast<std::uint32_t>(old_commit),
                       static_cast<std::uint32_t>(new_commit),
                       plan_,
                       "",
                       std::move(text)};
  if (lead_) {
    result.plan.names = {lead_->benchmark};
    result.plan.margin = lead_->margin;
    result.plan.policy = {};
    result.target = lead_->target;
  }
  return result;
}

BisectionStep Bisection::end(std::size_t old_commit, std::size_t new_commit, Ending ending) const {
  BisectionStep result = step(old_commit, new_commit, "");
  result.ending = std::move(ending);
  return result;
}

BisectionStep Bisection::probe(std::size_t commit, std::string_view why) const {
  BisectionStep result = step(0, commit, text::format("Measuring {} {}", named(commit), why));
  if (lead_.value().trouble == Trouble::Growth) {
    // A size has no noise, and the time is not asked for.
    result.plan.rounds = 1;
    result.plan.margin = no_slowdown_counts;
  } else {
    result.plan.margin = lead_.value().threshold - 1;
  }
  return result;
}

std::string_view Bisection::sought() const {
  constexpr std::array names{"slowdown", "failure", "growth"};
  return names.at(static_cast<std::size_t>(lead_.value().trouble));
}

std::string Bisection::named(std::size_t commit) const {
  constexpr std::size_t short_hash = 12;
  return text::format("{} \"{}\"", commits_[commit].hash.substr(0, short_hash),
                      commits_[commit].subject);
}

std::string Bisection::accept(const model::Results& results) {
  if (!lead_) {
    return accept_ends(results);
  }
  const analysis::Analysis shown = analysis::analyse(results, 0);
  const analysis::Change& change = shown.changes.at(0);
  if (lead_->trouble == Trouble::Growth) {
    return accept_size(size_ratio(shown, change));
  }
  if (pending_.confirming) {
    const bool confirmed = lead_->trouble == Trouble::Failure
                               ? has_broken(shown, change)
                               : change.verdict == analysis::Verdict::Regressed;
    confirmations_[pending_.new_commit] = confirmed;
    return confirmed ? "It is confirmed" : "It is not confirmed";
  }
  Probe& probe = probes_[pending_.new_commit];
  const analysis::Cell& cell = shown.cells(change.benchmark, shown.compared[change.sides].new_side);
  if (lead_->trouble == Trouble::Failure && cell.status != model::Status::Skipped) {
    probe.ratios.push_back(cell.summary ? 1 : failure_ratio);
    return cell.summary ? "It passes" : "It fails: " + cell.message;
  }
  if (!change.ratio) {
    step_over();
    return text::format("Stepping over it, since {} has no time there ({})", lead_->benchmark,
                        change.message.empty() ? "it is not registered" : change.message);
  }
  const auto& interval = change.ratio->interval;
  probe.ratios.push_back(change.ratio->value);
  probe.doubtful =
      interval && interval->low <= lead_->threshold && interval->high >= lead_->threshold;
  return text::format("It is {}: {} against the good end",
                      change.ratio->value > lead_->threshold ? "slow" : "fast",
                      percent_text(change.ratio->value));
}

std::string Bisection::accept_size(std::optional<double> ratio) {
  if (!ratio) {
    step_over();
    return text::format("Stepping over it, since {} has no size there", lead_.value().benchmark);
  }
  if (pending_.confirming) {
    confirmations_[pending_.new_commit] = *ratio > 1;
    return text::format("Its compressed size is at {} against its parent", percent_text(*ratio));
  }
  probes_[pending_.new_commit].ratios.push_back(*ratio);
  return text::format("It is {}: {} against the good end",
                      *ratio > lead_.value().threshold ? "large" : "small", percent_text(*ratio));
}

void Bisection::step_over() {
  if (pending_.confirming) {
    confirmations_[pending_.new_commit] = false;
  } else {
    probes_[pending_.new_commit].unusable = true;
  }
}

std::string Bisection::accept_ends(const model::Results& results) {
  const std::size_t last = commits_.size() - 1;
  const analysis::Analysis shown = analysis::analyse(results, 0);
  const auto follow = [&](const analysis::Change& change, Trouble trouble, double ratio) {
    lead_ = {.benchmark = results.benchmarks[change.benchmark].name,
             .target = results.comparison.value().sides[change.sides].target,
             .margin = change.margin,
             .threshold = std::sqrt(ratio),
             .trouble = trouble};
    // Unlike a failure, a regression or a growth has been confirmed already.
    if (last == 1 && trouble != Trouble::Failure) {
      confirmations_[last] = true;
    }
    return text::format("{} on {}", lead_->benchmark, lead_->target);
  };
  if (const analysis::Change* grown = most_grown(shown)) {
    const double ratio = size_ratio(shown, *grown).value();
    return text::format("Following the compressed size of {}, which is at {}",
                        follow(*grown, Trouble::Growth, ratio), percent_text(ratio));
  }
  // The worst comes first.
  const auto regressed =
      std::ranges::count(shown.changes, analysis::Verdict::Regressed, &analysis::Change::verdict);
  const auto worst = regressed > 0
                         ? shown.changes.begin()
                         : std::ranges::find_if(shown.changes, [&](const analysis::Change& change) {
                             return has_broken(shown, change);
                           });
  if (worst == shown.changes.end()) {
    ending_ = without_regression(shown);
    return "";
  }
  if (regressed == 0) {
    return text::format("Following {}, which fails at the bad end ({})",
                        follow(*worst, Trouble::Failure, failure_ratio), worst->message);
  }
  const double ratio = worst->ratio.value().value;
  return text::format("Following {}, which is at {}{}", follow(*worst, Trouble::Slowdown, ratio),
                      percent_text(ratio),
                      regressed == 1 ? ""
                                     : text::format(", the worst of {} regressions; follow another "
                                                    "with --filter and --targets",
                                                    regressed));
}

}  // namespace twintick::search
