#pragma once

#include <optional>
#include <string>
#include <vector>

// What a team's gate fails on, and what it lets through.

namespace twintick::model {

/// What a comparison can show besides a change of time. The last is of the whole, not of a row.
enum class Concern { Checksum, Inputs, Removed, Skipped, Allocations, Nothing };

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
};

/// How one benchmark is judged, where that is not as the others are.
struct Allowance {
  std::string benchmark;
  std::optional<double> margin;
  /// A regression is shown, and does not fail the gate.
  bool accepted = false;

  bool operator==(const Allowance&) const = default;
};

/// As results keep it: by name, so that reading a file never runs its regular expressions.
struct Policy {
  std::vector<Concern> fail_on;
  std::vector<Allowance> allowances;

  bool operator==(const Policy&) const = default;
};

}  // namespace twintick::model
