#include "core/history/findings.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/logarithm.h"

namespace twintick::history {
namespace {

/// Low enough for the many pairs that a history tests, each up to three times.
constexpr double finding_level = 0.002;
/// The test is against this share of the bar, which the layout of code may move a time by.
constexpr double share_of_layout = 1.0 / 3;
/// Below the bar, since a step that is seen through two noisy points may look smaller than it is.
constexpr double share_worth_a_look = 0.8;
/// A step can be larger by this share on another machine, which must not pass for drift.
constexpr double step_allowance = 0.1;
/// It is no drift if this share of it lies between two neighbouring points.
constexpr double share_in_one_place = 0.7;

/// Whether the ratio is away from `expected` by the bar, and surely by a share of that.
Answer exceeds(const Link& link, const Estimate& expected, double bar) {
  const auto measured = link.estimate();
  if (!measured) {
    return Answer::Open;
  }
  const double change = measured->value - expected.value;
  const double sign = change < 0 ? -1 : 1;
  Link upwards = link;
  for (double& ratio : upwards.ratios) {
    ratio = sign * (analysis::portable_log2(ratio) - expected.value);
  }
  const double sure = share_of_layout * bar + expected.error();
  if (std::abs(change) >= bar && upwards.evidence().p_above(sure) <= finding_level) {
    return Answer::Yes;
  }
  return std::abs(change) < bar && std::abs(change) + 2 * measured->error() < 1.5 * bar
             ? Answer::No
             : Answer::Open;
}

struct Steps {
  Estimate sum;
  double allowance = 0;
};

Steps steps_within(Ends ends, const std::vector<Finding>& findings) {
  Steps steps;
  for (const Finding& each : findings) {
    if (each.kind == Finding::Kind::Step && each.ends.first >= ends.first &&
        each.ends.second <= ends.second) {
      steps.sum.value += each.change.value;
      steps.sum.variance += each.change.variance;
      steps.allowance += step_allowance * std::abs(each.change.value);
    }
  }
  return steps;
}

bool overlaps_drift(Ends ends, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& each) {
    return each.kind == Finding::Kind::Drift && each.ends.first < ends.second &&
           ends.first < each.ends.second;
  });
}

bool is_spread(const Curve& curve, const Finding& drift, const std::vector<Finding>& findings) {
  for (std::size_t index = 1; index < curve.timed.size(); ++index) {
    const Ends pair{curve.timed[index - 1], curve.timed[index]};
    const bool within = pair.first >= drift.ends.first && pair.second <= drift.ends.second;
    const auto change = within ? curve.change(pair) : std::nullopt;
    if (change && std::ranges::count(findings, pair, &Finding::ends) == 0 &&
        change->value / drift.change.value > share_in_one_place) {
      return false;
    }
  }
  return true;
}

/// A point's level without the steps before it, turned so that the drift in question rises.
struct Height {
  std::size_t commit = 0;
  double value = 0;
  double error = 0;
};

std::vector<Height> heights_of(const Curve& curve, const std::vector<Finding>& findings,
                               double sign) {
  std::vector<Height> heights;
  for (const std::size_t commit : curve.timed) {
    if (const auto level = curve.level(commit)) {
      const Steps steps = steps_within({0, commit}, findings);
      heights.push_back(
          {commit, sign * (level->value - steps.sum.value) - steps.allowance, level->error()});
    }
  }
  return heights;
}

/// The lowest and the highest point may lie anywhere in the flat stretches around a rise.
Ends without_flat_ends(const std::vector<Height>& heights, Ends rise) {
  const Height& low = heights[rise.first];
  const Height& high = heights[rise.second];
  const auto is_level_with = [&](const Height& end, const Height& other) {
    const double whole = std::max(high.value - low.value, 0.0);
    return std::abs(other.value - end.value) <=
           std::clamp(end.error + other.error, whole / 25, whole / 7);
  };
  Ends kept = rise;
  for (std::size_t index = rise.first; index < rise.second; ++index) {
    kept.first = is_level_with(low, heights[index]) ? index : kept.first;
  }
  for (std::size_t index = rise.second; index > kept.first; --index) {
    kept.second = is_level_with(high, heights[index]) ? index : kept.second;
  }
  return kept;
}

}  // namespace

Bars::Bars(double least_step)
    : step(analysis::portable_log2(1 + least_step)),
      drift(analysis::portable_log2(1 + 1.5 * least_step)) {}

bool moves(const Estimate& change, const Bars& bars) {
  return std::abs(change.value) > std::max(share_worth_a_look * bars.step, 1.5 * change.error());
}

bool may_hide_step(const Estimate& change, const Bars& bars) {
  return std::abs(change.value) + 2 * change.error() > 2 * bars.step;
}

Answer shows_step(const Link& link, const Bars& bars) {
  return exceeds(link, {}, bars.step);
}

Answer shows_drift(const Link& link, Ends ends, const std::vector<Finding>& findings,
                   const Bars& bars) {
  const Steps steps = steps_within(ends, findings);
  return exceeds(link, steps.sum, bars.drift + steps.allowance);
}

std::vector<Finding> findings_of(const Curve& curve, const Bars& bars) {
  std::vector<Finding> findings;
  for (std::size_t index = 1; index < curve.timed.size(); ++index) {
    const Ends ends{curve.timed[index - 1], curve.timed[index]};
    const Link link = curve.link(ends.first, ends.second);
    if (curve.touch(ends) && shows_step(link, bars) == Answer::Yes) {
      findings.push_back({Finding::Kind::Step, ends, link.estimate().value(), link});
    }
  }
  for (const auto& [ends, link] : curve.drift_tests) {
    if (overlaps_drift(ends, findings) || shows_drift(link, ends, findings, bars) != Answer::Yes) {
      continue;
    }
    const Estimate whole = link.estimate().value();
    const Estimate steps = steps_within(ends, findings).sum;
    const Finding drift{Finding::Kind::Drift,
                        ends,
                        {whole.value - steps.value, whole.variance + steps.variance},
                        link};
    if (is_spread(curve, drift, findings)) {
      findings.push_back(drift);
    }
  }
  return findings;
}

std::optional<Ends> likely_drift(const Curve& curve, const std::vector<Finding>& findings,
                                 const Bars& bars) {
  std::optional<Ends> best;
  double most = bars.drift;
  for (const double sign : {1.0, -1.0}) {
    const std::vector<Height> heights = heights_of(curve, findings, sign);
    const auto ceiling = [&](std::size_t at) { return heights[at].value + heights[at].error / 2; };
    for (std::size_t low = 0, high = 1; high < heights.size(); ++high) {
      if (overlaps_drift({heights[high - 1].commit, heights[high].commit}, findings) ||
          ceiling(high) <= ceiling(low)) {
        low = high;
      } else if (const double rise = heights[high].value - heights[high].error / 2 - ceiling(low);
                 rise > most && high > low + 1) {
        most = rise;
        const Ends kept = without_flat_ends(heights, {low, high});
        const bool enough = heights[kept.second].value - heights[kept.first].value > bars.drift &&
                            kept.second > kept.first + 1;
        best = {heights[enough ? kept.first : low].commit,
                heights[enough ? kept.second : high].commit};
      }
    }
  }
  return best;
}

}  // namespace twintick::history
