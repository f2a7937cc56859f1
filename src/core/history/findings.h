#pragma once

#include <optional>
#include <vector>

#include "core/history/curve.h"

// Steps and drift. The curve only says where to look: a finding rests on direct comparisons of its
// two ends, so neither a lucky point nor a change of machine can make one.

namespace twintick::history {

/// How often two commits are compared before the question is left open.
inline constexpr std::size_t most_comparisons = 3;

/// As logarithms to base 2.
struct Bars {
  explicit Bars(double least_step);

  double step;
  double drift;
};

struct Finding {
  enum class Kind { Step, Drift };

  Kind kind = Kind::Step;
  /// A step is at the later commit, or at one between them, which then have no time.
  Ends ends;
  /// For drift, less the steps on the way.
  Estimate change;
  Link link;
};

/// Of the change between two neighbouring points.
bool moves(const Estimate& change, const Bars& bars);
/// One of twice the bar.
bool may_hide_step(const Estimate& change, const Bars& bars);

enum class Answer { Yes, No, Open };

/// Whether a link shows a step. `Open` may be so after `most_comparisons`, too.
Answer shows_step(const Link& link, const Bars& bars);
/// The same for a test of drift.
Answer shows_drift(const Link& link, Ends ends, const std::vector<Finding>& findings,
                   const Bars& bars);

/// The steps, then the drifts, each in the order of commits.
std::vector<Finding> findings_of(const Curve& curve, const Bars& bars);

/// The stretch that looks most like drift, apart from that among the findings.
std::optional<Ends> likely_drift(const Curve& curve, const std::vector<Finding>& findings,
                                 const Bars& bars);

}  // namespace twintick::history
