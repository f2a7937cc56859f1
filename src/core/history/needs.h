#pragma once

#include <cstddef>
#include <vector>

#include "core/history/findings.h"

// Which comparisons one curve calls for.

namespace twintick::history {

/// The commits that a run may measure.
struct Range {
  /// The last is that of the line.
  std::size_t first = 0;
  /// No two tried commits stay further apart.
  std::size_t stride = 1;
  /// For each commit of the line, whether it may yet build here. One before `first` can still be a
  /// reference.
  std::vector<bool> usable;
};

struct Need {
  /// The most urgent first.
  enum class Kind {
    Cover,     ///< Too many commits in a row are untried.
    Boundary,  ///< The benchmark begins or ends nearby.
    Join,      ///< It has a time here, and no ratio to its first commit.
    Narrow,    ///< The curve moves nearby.
    Step,
    Sharpen,  ///< The point's interval could hide a step.
    Drift,
  };

  Kind kind = Kind::Cover;
  /// The one in question, and the one to compare it with.
  std::size_t commit = 0;
  std::size_t other = 0;
};

std::vector<Need> needs_of(const Curve& curve, const std::vector<Finding>& findings,
                           const Range& range, const Bars& bars);

}  // namespace twintick::history
