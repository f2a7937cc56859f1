#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "model/profile.h"

namespace twintick::explain {

/// One benchmark in one column.
struct ProfiledColumn {
  const model::Target* target = nullptr;
  const analysis::Cell* cell = nullptr;
  /// Null if there is a `reason`.
  const model::Profile* profile = nullptr;
  std::string reason = {};
  /// The time of an iteration, which its rows add up to.
  double ns = 0;
  double samples = 0;
  /// For each of the profile's stacks, the rows that it passes. The last has its time.
  std::vector<std::vector<std::size_t>> paths = {};
};

/// What a column has in a row.
struct Part {
  double samples = 0;
  double ns = 0;
  /// Set where it makes this column the slower of two.
  model::Cause cause = model::Cause::None;
};

/// A function, with those that some column cannot tell from it.
struct FunctionRow {
  std::string name;
  /// "hash.cpp:12", or empty.
  std::string place = {};
  std::vector<std::string> with = {};
  model::Origin origin = model::Origin::Own;
  /// What its time stands for in any column.
  model::Cause nature = model::Cause::None;
  /// One for each column.
  std::vector<Part> parts = {};
};

struct Finding {
  model::Cause cause = model::Cause::None;
  /// Of the gap; at most 1.
  double share = 0;
  /// The largest first.
  std::vector<std::size_t> rows = {};
};

/// Two profiled columns, as positions in `Explanation::columns`.
struct Gap {
  std::size_t slow = 0;
  std::size_t fast = 0;
  /// The slow one's time over the fast one's.
  analysis::Ratio ratio = {};
  double ns = 0;
  /// They are too close to look for a cause.
  bool alike = false;
  /// The largest first.
  std::vector<Finding> findings = {};

  /// How much of the gap lies in this row; negative where the slow column is faster.
  [[nodiscard]] double ns_in(const FunctionRow& row) const {
    return row.parts[slow].ns - row.parts[fast].ns;
  }
};

/// It points into the analysis, which must outlive it.
struct Explanation {
  const model::Benchmark* benchmark = nullptr;
  /// Those that have a time.
  std::vector<ProfiledColumn> columns = {};
  std::vector<FunctionRow> rows = {};
  /// Positions in `rows`, by their part of the first gap, or else by their time.
  std::vector<std::size_t> order = {};
  /// Those between builds come first, and then the widest.
  std::vector<Gap> gaps = {};
};

/// Whether `twintick explain` has measured any of it.
bool has_profiles(const model::Results& results);

/// One for each benchmark that has a profile, or a reason for having none.
std::vector<Explanation> explain(const analysis::Analysis& analysis);

/// Calls `visit(stack)` for each stack of a column whose time is in this row.
template <typename Visit>
void for_stacks_in(const ProfiledColumn& column, std::size_t row, Visit visit) {
  for (std::size_t stack = 0; stack < column.paths.size(); ++stack) {
    if (column.paths[stack].back() == row) {
      visit(column.profile->stacks[stack]);
    }
  }
}

}  // namespace twintick::explain
