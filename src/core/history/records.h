#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/results.h"

// The lines of a history file. Each states a fact that no other line can outdate, so their order
// means nothing.

namespace twintick::history {

inline constexpr std::uint32_t format_version = 1;

struct BuildDigest {
  std::string target;
  std::string digest;
};

struct Build {
  std::string commit;
  /// Stands for the options that decide what is built, and which benchmarks are selected.
  std::string setup;
  std::vector<BuildDigest> digests = {};
  std::string failure = {};
};

/// One benchmark on one target at one commit.
struct Side {
  std::optional<double> time_ns = {};
  /// Why it has no time. Empty if the commit has no such benchmark.
  std::string failure = {};
  std::vector<model::BuildFigure> figures = {};
};

struct Row {
  std::string benchmark;
  std::string target;
  Side old_side = {};
  Side new_side = {};
  /// New over old, one for each round.
  std::vector<double> ratios = {};
  bool other_work = false;
};

enum class Purpose {
  Survey,  ///< A point for all that is selected, so that a benchmark which it lacks is not there.
  Point,   ///< A point for some benchmarks.
  Step,    ///< Tests a commit against the one before.
  Drift,   ///< Tests the ends of a stretch against each other.
};

struct Comparison {
  std::string old_commit;
  std::string new_commit;
  Purpose purpose = Purpose::Survey;
  std::string setup = {};
  std::string machine = {};
  std::vector<std::string> targets = {};
  std::vector<Row> rows = {};
};

/// It has one of its last three members.
struct Record {
  std::uint32_t format_version = history::format_version;
  std::string created;
  /// Each is the parent of the next.
  std::vector<model::Commit> commits = {};
  std::optional<Build> build = {};
  std::optional<Comparison> comparison = {};
};

}  // namespace twintick::history
