#pragma once

#include <string>
#include <vector>

// What `twintick bisect` has found.

namespace twintick::model {

struct Commit {
  std::string hash;
  std::string subject;

  bool operator==(const Commit&) const = default;
};

struct BisectionEnding {
  enum class Outcome {
    Found,      ///< The one commit is confirmed to be slower than its parent.
    Alike,      ///< The ends do not differ.
    Undecided,  ///< No one commit can be named. Any that are listed may be the one.
  };

  Outcome outcome = Outcome::Undecided;
  /// For people. It leads up to the commits, if there are any.
  std::string message;
  std::vector<Commit> commits = {};

  bool operator==(const BisectionEnding&) const = default;
};

}  // namespace twintick::model
