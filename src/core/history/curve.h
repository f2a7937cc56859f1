#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/ratio.h"
#include "core/history/levels.h"
#include "core/history/line.h"

// What the records say of each benchmark on each target. All of it points into them, and a commit
// is a position on the line.

namespace twintick::history {

/// The earlier commit and the later.
using Ends = std::pair<std::size_t, std::size_t>;

/// All direct comparisons of two builds.
struct Link {
  std::vector<double> ratios = {};
  /// With those that gave no ratio.
  std::size_t comparisons = 0;
  /// The last that gave one.
  const Record* record = nullptr;
  const Row* row = nullptr;

  [[nodiscard]] analysis::Evidence evidence() const;
  /// Nothing with too few rounds.
  [[nodiscard]] std::optional<Estimate> estimate() const;
};

enum class State {
  Untried,
  Timed,
  Absent,  ///< The commit has no such benchmark.
  Failed,  ///< It fails or is skipped there.
  Broken,  ///< The commit does not build.
};

struct Point {
  State state = State::Untried;
  /// The first commit that is known to run the same bytes.
  std::size_t build = 0;
  /// It was itself in a comparison.
  bool compared = false;
  /// Why it has failed or is broken.
  std::string_view failure = {};
  /// Of its last measurement.
  const Side* side = nullptr;
  /// The comparison that first gave it a ratio, and the other commit of that.
  const Record* record = nullptr;
  std::optional<std::size_t> reference = {};
};

struct Curve {
  std::string benchmark;
  std::string target;
  /// Those whose surveys have found it.
  std::set<std::string> setups = {};
  /// One for each commit.
  std::vector<Point> points = {};
  /// The commits with a time. Ratios divide by the first.
  std::vector<std::size_t> timed = {};
  /// By builds.
  std::map<Ends, Link> links = {};
  /// By commits, and only of the comparisons that were made to test for drift.
  std::map<Ends, Link> drift_tests = {};
  Levels levels = {};

  /// Its ratios are of `to` over `from`.
  [[nodiscard]] Link link(std::size_t from, std::size_t to) const;
  [[nodiscard]] std::optional<Estimate> level(std::size_t commit) const;
  /// For neighbours in `timed`, as the next is.
  [[nodiscard]] std::optional<Estimate> change(Ends ends) const;
  /// Neither has an untried commit on the side of the other.
  [[nodiscard]] bool touch(Ends ends) const;
};

/// For each commit, the first that these setups have built to the same bytes for the target.
std::vector<std::size_t> same_builds(const std::vector<Record>& records, const Line& line,
                                     const std::string& target,
                                     const std::set<std::string>& setups);

/// For each commit, why it does not build; or nothing. With a `setup`, only its failures count.
std::vector<std::string_view> build_failures(const std::vector<Record>& records, const Line& line,
                                             const std::optional<std::string>& setup);

/// In the order in which their benchmarks were first seen.
std::vector<Curve> curves_of(const std::vector<Record>& records, const Line& line,
                             const std::vector<std::string_view>& failures);

/// With its 95% interval.
analysis::Ratio ratio_of(const Estimate& estimate);

}  // namespace twintick::history
