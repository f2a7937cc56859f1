#pragma once

#include <optional>
#include <vector>

#include "core/session/run.h"
#include "core/session/steps.h"

namespace twintick::session {

struct Phase {
  /// For people, such as "measuring".
  const char* stage;
  Steps<> (*steps)(Run& run);
};

/// Takes the columns through a list of phases. It touches nothing: the host performs each action
/// and brings back the outcome.
class Session {
 public:
  Session(const Setup& setup, std::vector<Phase> phases);

  /// Both throw model::InputError if a phase refuses to go on, as when the plan selects nothing.
  Action next();
  void accept(Outcome outcome);

  /// What has been measured so far; `interrupted` until `next` has said that it is done.
  [[nodiscard]] model::Results results() const;
  /// The results of the rows whose first round has ended since the last call, if there are any.
  std::optional<model::Results> take_new_rows();
  /// The benchmarks of the first column, and then those that only others have.
  [[nodiscard]] std::vector<protocol::Listed> listed() const;
  /// Those of them that the plan selects.
  [[nodiscard]] std::vector<protocol::Listed> selected() const;

 private:
  /// Until a phase waits for an action. False if none is left.
  bool advance();
  /// The results without any row.
  [[nodiscard]] model::Results heading() const;

  Run run_;
  std::vector<Phase> phases_;
  std::size_t phases_begun_ = 0;
  std::optional<Steps<>> steps_;
  Cursor cursor_;
  bool done_ = false;
};

}  // namespace twintick::session
