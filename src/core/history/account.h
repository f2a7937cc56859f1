#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history/file.h"
#include "core/history/findings.h"

// All that a report of a history says. It points into the file, which must outlive it.

namespace twintick::history {

/// What is to be shown.
struct Selection {
  /// The last commit. If empty, the file decides.
  std::string tip = {};
  std::optional<std::string> filter = {};
  /// None means all.
  std::vector<std::string> targets = {};
  double least_step = 0;
  bool shallow = false;
};

enum class Basis {
  Measured,
  SameBuild,  ///< It runs the same bytes as a commit that was measured.
  Inferred,   ///< It lies between two points that hardly differ, and its interval spans both.
  Untried,
  Gap,
  Absent,
};

/// One commit of a curve.
struct Entry {
  Basis basis = Basis::Untried;
  std::optional<analysis::Ratio> ratio = {};
  /// A position in `Series::findings`. A drift is on each commit after its first.
  std::optional<std::size_t> finding = {};
};

struct Series {
  Curve curve;
  std::vector<Finding> findings = {};
  std::vector<Entry> entries = {};

  /// "sort on node".
  [[nodiscard]] std::string name() const { return curve.benchmark + " on " + curve.target; }
};

struct Account {
  Line line;
  double least_step = 0;
  std::vector<Series> series = {};
  /// For each commit, why it does not build; or nothing.
  std::vector<std::string_view> failures = {};
  /// What a reader must know of how the curves came about.
  std::vector<std::string> notes = {};
};

/// Throws model::InputError if that leaves nothing to show. `name` is the file's.
Account account_for(const std::string& name, const File& file, const Selection& selection);

std::vector<std::string> notes_on(const Account& account, const File& file, bool shallow);

}  // namespace twintick::history
