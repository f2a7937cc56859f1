#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/plan.h"
#include "model/results.h"

// Which two commits to compare next, in the search for the one that made a benchmark slower or
// larger, or made it fail.

namespace twintick::search {

using model::Commit;

struct BisectionStep {
  /// If present, the search is over. If not, compare the two commits, and hand in the results.
  std::optional<model::BisectionEnding> ending;
  /// Positions among the commits.
  std::uint32_t old_commit = 0;
  std::uint32_t new_commit = 0;
  model::Plan plan;
  /// The one target to compare on; empty for all.
  std::string target;
  /// For people: what is about to happen.
  std::string text;
  /// It compares the likely answer with its parent.
  bool confirming = false;
};

/// A state machine that touches nothing, so the same results lead to the same steps.
class Bisection {
 public:
  /// `commits` go from the good end to the bad, each the parent of the next.
  Bisection(std::vector<Commit> commits, model::Plan plan);

  BisectionStep next();
  /// The results of the last step. Returns a line that says what they showed.
  std::string accept(const model::Results& results);
  /// The last step's new commit, which is no end, cannot be measured.
  void step_over();

 private:
  /// What is known of one commit.
  struct Probe {
    /// Over the good end, from each comparison. Where a failure is followed, it counts as slow.
    std::vector<double> ratios;
    /// The last interval left open which side of the threshold it is on.
    bool doubtful = false;
    bool unusable = false;
  };

  /// `Failure`: it has a time at the good end, and fails or times out at the bad. `Growth` is of
  /// its suite's compressed size.
  enum class Trouble { Slowdown, Failure, Growth };

  /// The row that is followed.
  struct Lead {
    std::string benchmark;
    std::string target;
    double margin = 0;
    /// Halfway, as a factor, between the two ends.
    double threshold = 1;
    Trouble trouble = Trouble::Slowdown;
  };

  std::string accept_ends(const model::Results& results);
  std::string accept_size(std::optional<double> ratio);
  [[nodiscard]] std::string_view sought() const;
  [[nodiscard]] std::pair<std::size_t, std::size_t> bounds() const;
  [[nodiscard]] std::optional<std::size_t> middle(std::size_t fast, std::size_t slow) const;
  [[nodiscard]] bool may_repeat(std::size_t commit) const;
  [[nodiscard]] BisectionStep decide() const;
  [[nodiscard]] BisectionStep settle(std::size_t fast, std::size_t slow) const;
  [[nodiscard]] BisectionStep step(std::size_t old_commit, std::size_t new_commit,
                                   std::string text) const;
  [[nodiscard]] BisectionStep end(std::size_t old_commit, std::size_t new_commit,
                                  model::BisectionEnding ending) const;
  [[nodiscard]] BisectionStep probe(std::size_t commit, std::string_view why) const;
  [[nodiscard]] std::string named(std::size_t commit) const;

  std::vector<Commit> commits_;
  model::Plan plan_;
  std::vector<Probe> probes_;
  std::optional<Lead> lead_;
  /// Set if the ends give nothing to follow.
  std::optional<model::BisectionEnding> ending_;
  /// Whether a commit was confirmed against its parent.
  std::map<std::size_t, bool> confirmations_;
  BisectionStep pending_;
};

}  // namespace twintick::search
