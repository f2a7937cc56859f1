#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/session/action.h"
#include "core/session/ledger.h"
#include "core/session/steps.h"

namespace twintick::session {

struct Run;

/// A short `--timeout` is meant for benchmarks, not for a browser's start.
inline constexpr double min_launch_seconds = 30;

struct Process {
  Program program;
  std::optional<std::uint32_t> pinned_cpu;
  std::optional<std::uint64_t> memory_at_start;
  bool may_have_passes = false;
  /// It is a program that is timed as a whole, and has no benchmark's loop.
  bool is_program = false;
  /// It serves no further request: an error may have left it in any state, or a row large.
  bool spoilt = false;
  /// For each family that has run, the row that came first and so found its code cold.
  std::map<std::string, std::size_t> first_rows;

  /// Returns whether another row of its family has run before.
  bool note_run_of(const std::string& benchmark, std::size_t row);
};

/// What actions have taken.
struct Spent {
  double seconds = 0;
  /// For each column, starting and ending the processes of its rounds.
  std::vector<double> on_processes;
};

/// The one process of each column, and the only way in which a phase reaches the host.
class Processes {
 public:
  Processes(Run& run, std::size_t columns);

  /// Null if the column has none.
  Process* of(std::size_t column);

  /// Leaves the column with a sound process of this program, unless the outcome says otherwise.
  /// Gives none if it had one. A failure has its `message` in words.
  Steps<std::optional<Outcome>> ready(std::size_t column, const Program& program);
  /// Of the column's process, for the entry's benchmark, within what is left of the entry's time
  /// for this round. Each invocation of a program has all of it.
  Steps<Outcome> ask(std::size_t column, Entry& entry, const protocol::Request& request);
  Steps<Outcome> ask(std::size_t column, const protocol::Request& request,
                     std::optional<double> timeout_seconds);
  /// Both. The outcome may be that of a launch that failed.
  Steps<Outcome> call(std::size_t column, Entry& entry, const protocol::Request& request);
  Steps<> close(std::size_t column);
  Steps<> close_all();
  /// How long a `main` may take to reach its benchmarks.
  [[nodiscard]] std::optional<double> launch_seconds() const;

  /// Whether the process was refused a thread, and the suite has a variant that gives it one. From
  /// now on that variant starts with some to spare.
  bool needs_threads(const Outcome& outcome, const Suite& suite, const std::string& variant);

  /// Processes start under a profiler, and the outcome of their last request has the profile.
  bool profiled = false;
  Spent spent;
  /// For each column, the least time that a turn took beyond its samples.
  std::vector<std::optional<double>> latencies_ns;

  /// The action that a phase waits for, and then its outcome.
  std::optional<Action> pending;
  Outcome arrived;

 private:
  Steps<Outcome> perform(std::size_t column, Action& action);
  [[nodiscard]] Action launch(std::size_t column, const Program& program) const;
  [[nodiscard]] std::optional<std::uint32_t> memory_cap_mib(std::uint32_t extra_threads) const;

  Run& run_;
  std::vector<std::optional<Process>> processes_;
  /// The suites that start threads without declaring them.
  std::set<std::string> starting_threads_;
};

}  // namespace twintick::session
