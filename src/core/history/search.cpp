#include "core/history/search.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/logarithm.h"
#include "core/history/file.h"
#include "core/report/text/numbers.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::history {
namespace {

constexpr std::size_t longest_stride = 8;
/// A range gets at least this many points, if it has the commits.
constexpr std::size_t least_points = 12;
constexpr std::uint32_t point_rounds = 10;
constexpr std::uint32_t least_test_rounds = 20;
constexpr std::size_t most_failures_at_first = 8;
/// Machines disagree on the size of such a step, so the commits after it are compared with it.
constexpr double step_that_moves_reference = 1.1;
/// The most that results may state. The gate would give further rounds to what exceeds it.
constexpr double no_margin = 1e6;

/// Adds the part of the range whose parents the records lack.
std::vector<Record>& with_commits(std::vector<Record>& records, const SearchSetup& setup,
                                  std::string& lines) {
  std::set<std::pair<std::string_view, std::string_view>> known;
  for (const Record& record : records) {
    for (std::size_t index = 1; index < record.commits.size(); ++index) {
      known.emplace(record.commits[index - 1].hash, record.commits[index].hash);
    }
  }
  const std::vector<model::Commit>& commits = setup.commits;
  const auto is_new = [&](const model::Commit& parent, const model::Commit& child) {
    return !known.contains({parent.hash, child.hash});
  };
  auto first = std::ranges::adjacent_find(commits, is_new);
  if (first == commits.end() && Line(records, commits.back().hash).size() == 0) {
    first = commits.begin();
  }
  if (first != commits.end()) {
    records.push_back({.created = setup.created, .commits = {first, commits.end()}});
    lines += line_of(records.back());
  }
  return records;
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) {
    names.push_back(name);
  }
}

Purpose purpose_of(Need::Kind kind) {
  if (kind == Need::Kind::Step) {
    return Purpose::Step;
  }
  return kind == Need::Kind::Drift ? Purpose::Drift : Purpose::Point;
}

Ends ends_of(const Need& need) {
  return std::minmax(need.commit, need.other);
}

/// The last large step before `tip`, or else the earliest commit with a time, or of the range.
std::size_t reference_for_tip(std::size_t tip, const std::vector<Curve>& curves, const Range& range,
                              const Bars& bars) {
  const auto will_do = [&](std::size_t commit) { return commit < tip && range.usable[commit]; };
  std::optional<std::size_t> last_step;
  std::size_t earliest = tip;
  for (const Curve& curve : curves) {
    const auto timed = std::ranges::find_if(curve.timed, will_do);
    earliest = timed == curve.timed.end() ? earliest : std::min(earliest, *timed);
    for (const Finding& finding : findings_of(curve, bars)) {
      if (will_do(finding.ends.second) &&
          std::abs(finding.change.value) > analysis::portable_log2(step_that_moves_reference)) {
        last_step = std::max(last_step.value_or(0), finding.ends.second);
      }
    }
  }
  for (std::size_t commit = range.first; earliest == tip && commit < tip; ++commit) {
    earliest = will_do(commit) ? commit : tip;
  }
  return last_step.value_or(earliest);
}

}  // namespace

Search::Search(std::vector<Record>& records, SearchSetup setup)
    : records_(records),
      setup_(std::move(setup)),
      line_(with_commits(records, setup_, lines_), setup_.commits.back().hash) {}

void Search::add_record(Record record) {
  lines_ += line_of(record);
  records_.push_back(std::move(record));
}

std::string Search::take_lines() {
  return any_built_ ? std::exchange(lines_, "") : "";
}

std::vector<std::string> Search::lacking_survey(std::size_t commit, bool any_setup) const {
  std::vector<std::string> targets = setup_.targets;
  std::erase_if(targets, [&](const std::string& target) {
    const std::vector<std::size_t> builds = same_builds(records_, line_, target, {setup_.setup});
    const auto is_same = [&](const std::string& hash) {
      const auto other = line_.find(hash);
      return other && builds[*other] == builds[commit];
    };
    return std::ranges::any_of(records_, [&](const Record& record) {
      const auto& done = record.comparison;
      return done && done->purpose == Purpose::Survey &&
             (any_setup || done->setup == setup_.setup) &&
             std::ranges::count(done->targets, target) > 0 && line_.find(done->old_commit) &&
             line_.find(done->new_commit) &&
             (is_same(done->old_commit) || is_same(done->new_commit));
    });
  });
  return targets;
}

std::optional<Search::Task> Search::choose() const {
  const Bars bars(setup_.least_step);
  std::vector<std::string_view> failures = build_failures(records_, line_, setup_.setup);
  Range range{line_.find(setup_.commits.front().hash).value_or(0),
              std::clamp<std::size_t>(setup_.commits.size() / least_points, 1, longest_stride),
              {}};
  std::optional<std::size_t> tip;
  for (std::size_t commit = 0; commit < line_.size(); ++commit) {
    if (built_.contains(commit) && !built_.at(commit)) {
      failures[commit] = "it does not build here";
    }
    range.usable.push_back(failures[commit].empty() && (commit >= range.first || !setup_.shallow));
    tip = commit >= range.first && range.usable.back() ? commit : tip;
  }
  if (!tip) {
    return std::nullopt;
  }
  std::vector<Curve> curves = curves_of(records_, line_, failures);
  if (std::vector<std::string> targets = lacking_survey(*tip, false); !targets.empty()) {
    return Task{.need = {Need::Kind::Cover, *tip, reference_for_tip(*tip, curves, range, bars)},
                .targets = std::move(targets)};
  }
  std::erase_if(curves, [&](const Curve& curve) {
    return curve.timed.empty() || !curve.setups.contains(setup_.setup) ||
           std::ranges::count(setup_.targets, curve.target) == 0;
  });
  // The oldest benchmarks choose the reference of a survey.
  std::ranges::stable_sort(curves, {}, [](const Curve& curve) { return curve.timed.front(); });
  std::vector<std::pair<Need, const Curve*>> needs;
  for (const Curve& curve : curves) {
    for (const Need& need : needs_of(curve, findings_of(curve, bars), range, bars)) {
      needs.emplace_back(need, &curve);
    }
  }
  if (needs.empty()) {
    return std::nullopt;
  }
  const Need first = std::ranges::min(needs, {}, [](auto& each) { return each.first.kind; }).first;
  Task task{first, purpose_of(first.kind)};
  for (const auto& [need, curve] : needs) {
    if (ends_of(need) == ends_of(first) && purpose_of(need.kind) == task.purpose) {
      add_once(task.benchmarks, curve->benchmark);
      add_once(task.targets, curve->target);
    }
  }
  const auto is_asked = [&](auto& target) { return std::ranges::count(task.targets, target) > 0; };
  if (first.kind == Need::Kind::Cover &&
      std::ranges::any_of(lacking_survey(first.commit, true), is_asked)) {
    task.purpose = Purpose::Survey;
  }
  return task;
}

SearchStep Search::next() {
  const std::optional<Task> task = choose();
  if (!any_built_ && !built_.empty()) {
    // One that has built before tells whether the commits are at fault.
    const auto proven = std::ranges::find_if(records_, [&](const Record& record) {
      const auto commit = record.build ? line_.find(record.build->commit) : std::nullopt;
      return commit && record.build->failure.empty() && !built_.contains(*commit) &&
             (!setup_.shallow || *commit + setup_.commits.size() >= line_.size());
    });
    if (built_.size() >= most_failures_at_first || (!task && proven == records_.end())) {
      throw model::InputError(first_failure_);
    }
    if (!task) {
      return build(line_.find(proven->build->commit).value());
    }
  }
  if (!task) {
    return {};
  }
  // A build may show that the comparison is not needed.
  for (const std::size_t commit : {task->need.commit, task->need.other}) {
    if (!built_.contains(commit)) {
      return build(commit);
    }
  }
  return compare(*task);
}

SearchStep Search::build(std::size_t commit) {
  pending_ = {.need = {.commit = commit}};
  const model::Commit& own = line_.commits()[commit];
  return {.action = SearchStep::Action::Build,
          .new_commit = own.hash,
          .text = text::format("Commit {} of {}: {} {}", commit + 1, line_.size(),
                               line_.name(commit), own.subject)};
}

SearchStep Search::compare(const Task& task) {
  pending_ = task;
  model::Plan plan = setup_.plan;
  const std::uint32_t rounds = plan.rounds.value_or(point_rounds);
  const bool tests = task.purpose == Purpose::Step || task.purpose == Purpose::Drift;
  plan.rounds = tests ? std::max(rounds, least_test_rounds) : rounds;
  plan.margin = no_margin;
  plan.policy = {};
  plan.procedure.allocations = true;
  std::string what = "every benchmark";
  if (task.purpose != Purpose::Survey) {
    plan.names = task.benchmarks;
    what = plan.names.size() > 3 ? report::counted(plan.names.size(), "benchmark")
                                 : report::listed(plan.names);
  }
  constexpr std::array reasons{"",
                               ", to find where it begins or ends",
                               ", to join it to its curve",
                               ", since it moves near there",
                               ", to test for a step",
                               ", to narrow its interval",
                               ", to test for drift"};
  const auto [old_commit, new_commit] = ends_of(task.need);
  return {
      SearchStep::Action::Compare,
      line_.commits()[old_commit].hash,
      line_.commits()[new_commit].hash,
      std::move(plan),
      task.targets,
      text::format("Comparison {}: {} with {}, {} on {}{}", ++comparisons_, line_.name(new_commit),
                   line_.name(old_commit), what, report::listed(task.targets),
                   reasons.at(static_cast<std::size_t>(task.need.kind)))};
}

void Search::accept_build(Build build, const std::string& created) {
  const std::size_t commit = pending_.need.commit;
  build.commit = line_.commits()[commit].hash;
  build.setup = setup_.setup;
  built_[commit] = build.failure.empty();
  any_built_ = any_built_ || build.failure.empty();
  first_failure_ = first_failure_.empty() ? build.failure : first_failure_;
  const std::string content = line_of({.build = build});
  const bool is_known = std::ranges::any_of(records_, [&](const Record& record) {
    return record.build && record.build->commit == build.commit &&
           line_of({.build = record.build}) == content;
  });
  if (!is_known) {
    add_record({.created = created, .build = std::move(build)});
  }
}

void Search::accept_comparison(std::vector<Row> rows, const std::string& machine,
                               const std::string& created) {
  // What was asked for gets an answer, or it would be asked for again.
  for (const std::string& benchmark : pending_.benchmarks) {
    for (const std::string& target : pending_.targets) {
      if (std::ranges::none_of(rows, [&](const Row& row) {
            return row.benchmark == benchmark && row.target == target;
          })) {
        rows.push_back({benchmark, target});
      }
    }
  }
  const auto [old_commit, new_commit] = ends_of(pending_.need);
  add_record({.created = created,
              .comparison = Comparison{line_.commits()[old_commit].hash,
                                       line_.commits()[new_commit].hash, pending_.purpose,
                                       setup_.setup, machine, pending_.targets, std::move(rows)}});
}

}  // namespace twintick::history
