#pragma once

#include <optional>
#include <string>
#include <vector>

// What a team's gate fails on, and what it lets through.

namespace twintick::model {

/// What a comparison can show besides a change of time. `Empty` is of the whole, not of a row.
/// `Unchecked` is a check that the gate asks for and that could not be made.
enum class Concern { Checksum, Inputs, Removed, Skipped, Allocations, Empty, Unchecked, Size };

/// The name of `Empty` in the results and settings files of version 0.2.0.
inline constexpr const char* empty_as_nothing = "nothing";

struct PatternMargin {
  std::string pattern;
  double margin = 0;
};

/// As the user gives it, with regular expressions.
struct PolicyRequest {
  std::vector<Concern> fail_on;
  /// The first that matches counts.
  std::vector<PatternMargin> margins;
  std::vector<std::string> accept;
  /// These win over all that asks for them.
  std::vector<Concern> allow = {};
  /// Also fail on every concern but `Allocations` and `Size`, as a new comparison does.
  bool usual = false;
  /// Also on those and on `Allocations`, unless the old side was saved without counting them.
  bool all = false;
  std::optional<double> size_margin = {};
};

/// How one benchmark is judged, where that is not as the others are.
struct Allowance {
  std::string benchmark;
  std::optional<double> margin;
  /// A regression is shown, and does not fail the gate.
  bool accepted = false;
  /// Nor does any concern.
  bool excused = false;

  bool operator==(const Allowance&) const = default;
};

/// As results keep it: by name, so that reading a file never runs its regular expressions.
struct Policy {
  /// Every concern that fails it, so that no default can change what a saved comparison means.
  std::vector<Concern> fail_on;
  std::vector<Allowance> allowances;
  /// The old side was measured on these, and the new side was not.
  std::vector<std::string> lost_targets = {};
  /// The share by which a compressed size may grow. `Concern::Size` without one allows none.
  std::optional<double> size_margin = {};

  bool operator==(const Policy&) const = default;
};

}  // namespace twintick::model
