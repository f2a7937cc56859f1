#include "core/history/needs.h"

#include <algorithm>
#include <cmath>

namespace twintick::history {
namespace {

using Kind = Need::Kind;

class Planner {
 public:
  Planner(const Curve& curve, const std::vector<Finding>& findings, const Range& range,
          const Bars& bars)
      : curve_(curve), findings_(findings), range_(range), bars_(bars) {}

  std::vector<Need> plan() && {
    for (std::size_t commit = range_.first; commit < curve_.points.size(); ++commit) {
      if (is_untried(commit)) {
        const Ends stretch = untried_around(commit);
        fill(stretch);
        commit = stretch.second;
      } else if (curve_.points[commit].state == State::Timed && !curve_.level(commit)) {
        add_point(Kind::Join, commit, 1);
      }
    }
    for (std::size_t index = 1; index < curve_.timed.size(); ++index) {
      if (curve_.timed[index] > range_.first) {
        examine({curve_.timed[index - 1], curve_.timed[index]});
      }
    }
    test_drift();
    return std::move(needs_);
  }

 private:
  [[nodiscard]] bool is_untried(std::size_t commit) const {
    return commit >= range_.first && commit < curve_.points.size() &&
           curve_.points[commit].state == State::Untried;
  }

  /// The first and the last of them.
  [[nodiscard]] Ends untried_around(std::size_t commit) const {
    Ends stretch{commit, commit};
    while (is_untried(stretch.first - 1)) {
      --stretch.first;
    }
    while (is_untried(stretch.second + 1)) {
      ++stretch.second;
    }
    return stretch;
  }

  static std::size_t middle(Ends stretch) { return (stretch.first + stretch.second) / 2; }

  /// That of the next point, so that the two differ by no other error than their own; or else the
  /// earliest commit that will do.
  [[nodiscard]] std::optional<std::size_t> reference_for(std::size_t commit) const {
    const auto will_do = [&](std::size_t other) {
      return range_.usable[other] && curve_.level(other) &&
             curve_.points[other].build != curve_.points[commit].build;
    };
    if (const auto next = std::ranges::lower_bound(curve_.timed, commit);
        next != curve_.timed.end()) {
      if (const auto other = curve_.points[*next].reference;
          other && *other < commit && will_do(*other)) {
        return other;
      }
    }
    const auto earliest = std::ranges::find_if(curve_.timed, will_do);
    return earliest == curve_.timed.end() ? std::nullopt : std::optional(*earliest);
  }

  bool add(Kind kind, std::size_t commit, std::size_t other) {
    const bool possible = range_.usable[commit] && range_.usable[other];
    if (possible) {
      needs_.push_back({kind, commit, other});
    }
    return possible;
  }

  bool add_point(Kind kind, std::size_t commit, std::size_t most) {
    const auto reference = reference_for(commit);
    return reference && curve_.link(*reference, commit).comparisons < most &&
           add(kind, commit, *reference);
  }

  /// Whether a stretch that has this commit at one end and a time at the other holds the place
  /// where the curve begins, ends or is broken off. A commit that does not build says nothing of
  /// that while there are times beyond it.
  [[nodiscard]] bool bounds_curve(std::size_t commit) const {
    const State state = curve_.points[commit].state;
    return state == State::Broken ? commit < curve_.timed.front() || commit > curve_.timed.back()
                                  : state != State::Timed;
  }

  void fill(Ends stretch) {
    const auto [first, last] = stretch;
    const auto is_timed = [&](std::size_t at) { return curve_.points[at].state == State::Timed; };
    if (last + 1 == curve_.points.size()) {
      add_point(Kind::Cover, last, 1);
    } else if (first == 0 || curve_.points[first - 1].state == State::Untried) {
      add_point(Kind::Cover, first, 1);
    } else if (last - first + 1 >= range_.stride) {
      add_point(Kind::Cover, middle(stretch), 1);
    } else if ((is_timed(first - 1) && bounds_curve(last + 1)) ||
               (is_timed(last + 1) && bounds_curve(first - 1))) {
      add_point(Kind::Boundary, middle(stretch), 1);
    }
  }

  /// Two neighbouring points.
  void examine(Ends ends) {
    const auto change = curve_.change(ends);
    if (!change || curve_.points[ends.first].build == curve_.points[ends.second].build) {
      return;
    }
    const bool moved = moves(*change, bars_);
    const bool unsure = may_hide_step(*change, bars_);
    if (curve_.touch(ends)) {
      const Link link = curve_.link(ends.first, ends.second);
      if ((moved || unsure) && link.comparisons < most_comparisons &&
          shows_step(link, bars_) == Answer::Open) {
        add(Kind::Step, ends.second, ends.first);
      }
    } else if (moved || (unsure && !sharpen(ends) && std::abs(change->value) > 1.5 * bars_.step)) {
      const std::size_t inside = is_untried(ends.first + 1) ? ends.first + 1 : ends.second - 1;
      if (is_untried(inside)) {
        add_point(Kind::Narrow, middle(untried_around(inside)), 1);
      }
    }
  }

  bool sharpen(Ends ends) {
    auto [wider, other] = ends;
    if (curve_.level(wider).value().variance < curve_.level(other).value().variance) {
      std::swap(wider, other);
    }
    const bool other_matters =
        2 * curve_.level(other).value().variance > curve_.level(wider).value().variance;
    return add_point(Kind::Sharpen, wider, most_comparisons) ||
           (other_matters && add_point(Kind::Sharpen, other, most_comparisons));
  }

  void test_drift() {
    const auto likely = likely_drift(curve_, findings_, bars_);
    if (!likely || likely->second <= range_.first) {
      return;
    }
    // Each test moves the curve a little, and with it the likely ends.
    std::size_t tests = 0;
    std::optional<Ends> open;
    for (const auto& [ends, link] : curve_.drift_tests) {
      const std::size_t start = std::max(ends.first, likely->first);
      const std::size_t end = std::min(ends.second, likely->second);
      if (end > start && 2 * (end - start) > likely->second - likely->first) {
        const bool is_open = shows_drift(link, ends, findings_, bars_) == Answer::Open;
        if (is_open && link.comparisons < most_comparisons) {
          open = ends;
        } else if (ends == *likely || ++tests == most_comparisons) {
          return;
        }
      }
    }
    const Ends ends = open.value_or(*likely);
    add(Kind::Drift, ends.second, ends.first);
  }

  const Curve& curve_;
  const std::vector<Finding>& findings_;
  const Range& range_;
  const Bars& bars_;
  std::vector<Need> needs_;
};

}  // namespace

std::vector<Need> needs_of(const Curve& curve, const std::vector<Finding>& findings,
                           const Range& range, const Bars& bars) {
  return Planner(curve, findings, range, bars).plan();
}

}  // namespace twintick::history
