#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/analysis/compiler_gap.h"
#include "model/profile.h"

namespace twintick::explain {

/// The rows that a stack passes, the outermost first. The last has its time.
using Path = std::vector<std::size_t>;

/// One benchmark in one column.
struct ProfiledColumn {
  std::string name;
  const model::Target* target = nullptr;
  const analysis::Cell* cell = nullptr;
  /// It is of the benchmark that `--relative-to` sets this one against.
  bool is_reference = false;
  /// Null if there is a `reason`.
  const model::Profile* profile = nullptr;
  std::string reason = {};
  /// The time of an iteration, which its rows add up to.
  double ns = 0;
  double samples = 0;
  /// Those of the profile, under the names that all columns agree on.
  std::vector<model::ProfiledFunction> functions = {};
  /// For each of the profile's stacks.
  std::vector<Path> paths = {};

  [[nodiscard]] bool is_native() const { return analysis::runs_natively(*target); }
  [[nodiscard]] bool is_of_script() const {
    return !functions.empty() && functions.front().layer != model::Layer::None;
  }
  [[nodiscard]] double ns_of(std::size_t stack) const {
    return ns * profile->stacks[stack].samples / samples;
  }
};

/// What a column has in a row.
struct Part {
  double samples = 0;
  double ns = 0;
  /// Set where it makes this column the slower of two.
  model::Cause cause = model::Cause::None;
};

/// A function of the source, inlined or called.
struct FunctionRow {
  std::string name;
  /// Where it starts; empty and 0 if that is not known.
  std::string file = {};
  std::uint32_t line = 0;
  /// The tiny functions in it, or those of its own library that it calls. It has their time.
  std::vector<std::string> with = {};
  model::Origin origin = model::Origin::Own;
  /// What its time stands for in any column.
  model::Cause nature = model::Cause::None;
  /// One for each column.
  std::vector<Part> parts = {};
};

/// "hash.cpp:12", "hash.cpp" for line 0, or empty.
std::string place_text(const std::string& file, std::uint32_t line);

struct Finding {
  model::Cause cause = model::Cause::None;
  /// Of the gap: the sum of those of its rows.
  double share = 0;
  /// The largest first.
  std::vector<std::size_t> rows = {};
  /// What the profiles show beside the names of the rows; may be empty.
  std::string evidence = {};
};

/// A column, as it is set against another.
struct Side {
  /// A position in `Explanation::columns`.
  std::size_t column = 0;
  /// Its own, but cut short where the other column cannot see the functions.
  std::vector<Path> paths = {};
  /// By row.
  std::vector<double> ns = {};
};

/// Two profiled columns.
struct Gap {
  Side slow;
  Side fast;
  /// The slow one's time over the fast one's.
  analysis::Ratio ratio = {};
  double ns = 0;
  /// They are too close to look for a cause.
  bool alike = false;
  /// The largest first.
  std::vector<Finding> findings = {};
  /// The largest row that no finding has, if the findings leave much of the gap.
  std::optional<std::size_t> unexplained = {};

  /// How much of the gap lies in this row; negative where the slow column is faster.
  [[nodiscard]] double ns_in(std::size_t row) const { return slow.ns[row] - fast.ns[row]; }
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

/// Whether a line's number means the same in both.
bool have_same_sources(const ProfiledColumn& one, const ProfiledColumn& other);

/// Calls `visit(stack)` for each stack of a column whose time `paths` puts in this row.
template <typename Visit>
void for_stacks_in(const ProfiledColumn& column, const std::vector<Path>& paths, std::size_t row,
                   Visit visit) {
  for (std::size_t stack = 0; stack < paths.size(); ++stack) {
    if (paths[stack].back() == row) {
      visit(column.profile->stacks[stack]);
    }
  }
}

}  // namespace twintick::explain
