#include "core/history/curve.h"

#include <algorithm>
#include <numeric>

#include "core/analysis/logarithm.h"

namespace twintick::history {
namespace {

using analysis::portable_exp2;
using analysis::portable_log2;

constexpr double errors_in_interval = 1.96;
/// Times that a benchmark supplies may not vary at all.
constexpr double least_error = 1e-6;

/// A comparison of two commits of the line.
struct Placed {
  const Record* record = nullptr;
  Ends ends;
};

using Sightings = std::vector<std::pair<const Placed*, const Row*>>;

/// A time counts over any failure, which may have been the machine's.
void note_side(Point& point, const Side& side) {
  if (side.time_ns) {
    point.state = State::Timed;
    point.failure = {};
    point.side = &side;
  } else if (point.state != State::Timed) {
    point.state = side.failure.empty() ? State::Absent : State::Failed;
    point.failure = side.failure;
  }
}

void add_to_link(Link& link, const Record& record, const Row& row, bool inverted) {
  ++link.comparisons;
  for (const double ratio : row.ratios) {
    link.ratios.push_back(inverted ? 1 / ratio : ratio);
    link.record = &record;
    link.row = &row;
  }
}

void add_sighting(Curve& curve, const Placed& placed, const Row& row) {
  const auto [old_commit, new_commit] = placed.ends;
  const std::size_t old_build = curve.points[old_commit].build;
  const std::size_t new_build = curve.points[new_commit].build;
  curve.points[old_commit].compared = curve.points[new_commit].compared = true;
  note_side(curve.points[old_build], row.old_side);
  note_side(curve.points[new_build], row.new_side);
  if (old_build == new_build) {
    return;
  }
  add_to_link(curve.links[std::minmax(old_build, new_build)], *placed.record, row,
              new_build < old_build);
  if (placed.record->comparison->purpose == Purpose::Drift && old_commit < new_commit) {
    add_to_link(curve.drift_tests[placed.ends], *placed.record, row, false);
  }
  for (const auto& [own, other] : {Ends{old_build, new_commit}, Ends{new_build, old_commit}}) {
    if (Point& point = curve.points[own]; !point.reference && !row.ratios.empty()) {
      point.record = placed.record;
      point.reference = other;
    }
  }
}

void note_absences(Curve& curve, const std::vector<Placed>& comparisons) {
  for (const auto& [record, ends] : comparisons) {
    const Comparison& comparison = *record->comparison;
    if (comparison.purpose != Purpose::Survey || !curve.setups.contains(comparison.setup) ||
        std::ranges::count(comparison.targets, curve.target) == 0) {
      continue;
    }
    for (const std::size_t commit : {ends.first, ends.second}) {
      Point& point = curve.points[curve.points[commit].build];
      point.state = point.state == State::Untried ? State::Absent : point.state;
    }
  }
}

/// Gives each commit what is known of its build.
void complete_points(Curve& curve, const std::vector<std::string_view>& failures) {
  for (std::size_t commit = 0; commit < curve.points.size(); ++commit) {
    Point& point = curve.points[commit];
    const bool compared = point.compared;
    point = curve.points[point.build];
    point.compared = compared;
    if (point.state == State::Timed) {
      curve.timed.push_back(commit);
    } else if (point.state == State::Untried && !failures[commit].empty()) {
      point.state = State::Broken;
      point.failure = failures[commit];
    }
  }
}

void fit(Curve& curve) {
  if (curve.timed.empty()) {
    return;
  }
  std::vector<Difference> differences;
  for (const auto& [builds, link] : curve.links) {
    if (const auto estimate = link.estimate()) {
      differences.push_back({builds.first, builds.second, estimate});
    }
  }
  const auto build_of = [&](std::size_t index) { return curve.points[curve.timed[index]].build; };
  for (std::size_t index = 1; index < curve.timed.size(); ++index) {
    differences.push_back({build_of(index - 1), build_of(index)});
  }
  curve.levels = Levels(build_of(0), differences);
}

std::vector<Placed> comparisons_on(const std::vector<Record>& records, const Line& line) {
  std::vector<Placed> placed;
  for (const Record& record : records) {
    const auto& comparison = record.comparison;
    const auto old_commit = comparison ? line.find(comparison->old_commit) : std::nullopt;
    const auto new_commit = comparison ? line.find(comparison->new_commit) : std::nullopt;
    if (old_commit && new_commit) {
      placed.push_back({&record, {*old_commit, *new_commit}});
    }
  }
  return placed;
}

}  // namespace

analysis::Evidence Link::evidence() const {
  return {analysis::sorted(ratios), analysis::binomial(ratios.size()), true, ratios.size()};
}

std::optional<Estimate> Link::estimate() const {
  const auto ratio = evidence().ratio();
  if (!ratio || !ratio->interval) {
    return std::nullopt;
  }
  const double width = portable_log2(ratio->interval->high / ratio->interval->low);
  const double error = std::max(width / (2 * errors_in_interval), least_error);
  return Estimate{portable_log2(ratio->value), error * error};
}

Link Curve::link(std::size_t from, std::size_t to) const {
  const auto found = links.find(std::minmax(points[from].build, points[to].build));
  Link result = found == links.end() ? Link{} : found->second;
  if (points[to].build < points[from].build) {
    std::ranges::transform(result.ratios, result.ratios.begin(), [](double r) { return 1 / r; });
  }
  return result;
}

std::optional<Estimate> Curve::level(std::size_t commit) const {
  return points[commit].state == State::Timed ? levels.of(points[commit].build) : std::nullopt;
}

std::optional<Estimate> Curve::change(Ends ends) const {
  return levels.between(points[ends.first].build, points[ends.second].build);
}

bool Curve::touch(Ends ends) const {
  return points[ends.first + 1].state != State::Untried &&
         points[ends.second - 1].state != State::Untried;
}

std::vector<std::size_t> same_builds(const std::vector<Record>& records, const Line& line,
                                     const std::string& target,
                                     const std::set<std::string>& setups) {
  // Machines build other bytes of one commit, and each of them may join it to other commits.
  std::vector<std::size_t> first(line.size());
  std::iota(first.begin(), first.end(), 0);
  const auto root = [&](std::size_t commit) {
    while (first[commit] != commit) {
      commit = first[commit] = first[first[commit]];
    }
    return commit;
  };
  std::map<std::string_view, std::size_t> by_digest;
  for (const Record& record : records) {
    const auto& build = record.build;
    const auto commit = build ? line.find(build->commit) : std::nullopt;
    if (!commit || !setups.contains(build->setup)) {
      continue;
    }
    const auto built = std::ranges::find(build->digests, target, &BuildDigest::target);
    if (built != build->digests.end()) {
      const std::size_t one = root(by_digest.emplace(built->digest, *commit).first->second);
      const std::size_t other = root(*commit);
      first[std::max(one, other)] = std::min(one, other);
    }
  }
  for (std::size_t& each : first) {
    each = first[each];
  }
  return first;
}

std::vector<std::string_view> build_failures(const std::vector<Record>& records, const Line& line,
                                             const std::optional<std::string>& setup) {
  std::vector<std::string_view> failures(line.size());
  std::vector<bool> built(line.size());
  for (const Record& record : records) {
    const auto& build = record.build;
    const auto commit = build ? line.find(build->commit) : std::nullopt;
    if (commit && !built[*commit] && (!setup || build->setup == *setup)) {
      failures[*commit] = build->failure;
      built[*commit] = build->failure.empty();
    }
  }
  return failures;
}

std::vector<Curve> curves_of(const std::vector<Record>& records, const Line& line,
                             const std::vector<std::string_view>& failures) {
  const std::vector<Placed> comparisons = comparisons_on(records, line);
  std::map<std::string_view, std::size_t> benchmarks;
  std::map<std::string_view, std::size_t> targets;
  std::map<Ends, Sightings> by_row;
  for (const Placed& placed : comparisons) {
    for (const Row& row : placed.record->comparison->rows) {
      by_row[{benchmarks.emplace(row.benchmark, benchmarks.size()).first->second,
              targets.emplace(row.target, targets.size()).first->second}]
          .emplace_back(&placed, &row);
    }
  }
  std::vector<Curve> curves;
  for (const auto& [key, sightings] : by_row) {
    Curve curve{sightings.front().second->benchmark, sightings.front().second->target};
    for (const auto& [placed, row] : sightings) {
      if (placed->record->comparison->purpose == Purpose::Survey) {
        curve.setups.insert(placed->record->comparison->setup);
      }
    }
    for (const std::size_t build : same_builds(records, line, curve.target, curve.setups)) {
      curve.points.push_back({.build = build});
    }
    for (const auto& [placed, row] : sightings) {
      add_sighting(curve, *placed, *row);
    }
    note_absences(curve, comparisons);
    complete_points(curve, failures);
    fit(curve);
    curves.push_back(std::move(curve));
  }
  return curves;
}

analysis::Ratio ratio_of(const Estimate& estimate) {
  const double reach = errors_in_interval * estimate.error();
  return {portable_exp2(estimate.value), analysis::Interval{portable_exp2(estimate.value - reach),
                                                            portable_exp2(estimate.value + reach)}};
}

}  // namespace twintick::history
