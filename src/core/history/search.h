#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/history/needs.h"
#include "model/plan.h"

// What to build and to compare next, until the records have all that a range of commits needs.

namespace twintick::history {

struct SearchSetup {
  /// Each is the parent of the next.
  std::vector<model::Commit> commits;
  model::Plan plan;
  std::vector<std::string> targets;
  /// As `Build::setup`.
  std::string setup;
  /// The repository has no commits before its oldest ones, so none but `commits` are built.
  bool shallow = false;
  double least_step = 0;
  /// The time now, as `Record::created`.
  std::string created;
};

struct SearchStep {
  enum class Action { Build, Compare, Done };

  Action action = Action::Done;
  /// A build is of the new one.
  std::string old_commit = {};
  std::string new_commit = {};
  model::Plan plan = {};
  std::vector<std::string> targets = {};
  /// For people: what is about to happen.
  std::string text = {};
};

/// A state machine that touches nothing. It goes by the records alone, and so goes on wherever
/// another has stopped.
class Search {
 public:
  /// It adds to `records`, which must outlive it.
  Search(std::vector<Record>& records, SearchSetup setup);

  /// Throws model::InputError if no commit builds.
  SearchStep next();
  /// What the last step has given: digests, or a failure.
  void accept_build(Build build, const std::string& created);
  void accept_comparison(std::vector<Row> rows, const std::string& machine,
                         const std::string& created);
  /// What the file is to get since the last call. That is nothing until some commit has built,
  /// because the fault may lie with the machine or the options.
  std::string take_lines();

 private:
  struct Task {
    Need need;
    Purpose purpose = Purpose::Survey;
    std::vector<std::string> benchmarks = {};
    std::vector<std::string> targets = {};
  };

  void add_record(Record record);
  [[nodiscard]] std::optional<Task> choose() const;
  [[nodiscard]] std::vector<std::string> lacking_survey(std::size_t commit, bool any_setup) const;
  [[nodiscard]] SearchStep build(std::size_t commit);
  [[nodiscard]] SearchStep compare(const Task& task);

  std::vector<Record>& records_;
  SearchSetup setup_;
  std::string lines_;
  Line line_;
  /// Whether a commit has built in this run.
  std::map<std::size_t, bool> built_;
  bool any_built_ = false;
  std::string first_failure_;
  Task pending_;
  std::size_t comparisons_ = 0;
};

}  // namespace twintick::history
