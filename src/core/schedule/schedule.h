#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "core/schedule/action.h"
#include "core/schedule/ledger.h"

namespace twintick::schedule {

/// Decides which column does what next, from the listing of the suites to the gate's last round.
/// It touches nothing: the host performs each action and brings back the outcome.
class Schedule {
 public:
  explicit Schedule(Setup setup);

  /// Throws model::InputError if the plan selects nothing.
  Action next();
  void accept(Outcome outcome);

  /// What has been measured so far; `interrupted` until `next` has said that it is done.
  [[nodiscard]] model::Results results() const;
  /// The results of the rows whose first round has ended since the last call, if there are any.
  std::optional<model::Results> take_new_rows();
  /// The benchmarks of the first column, duplicates included.
  [[nodiscard]] std::vector<protocol::Listed> listed() const;
  /// Those of them that the plan selects.
  [[nodiscard]] std::vector<protocol::Listed> selected() const;

 private:
  enum class Step {
    // These become actions.
    List,
    TimeEmptyLoop,
    Prepare,
    Sample,
    Finish,
    Measure,
    Probe,
    Count,
    Profile,
    Close,
    // These become other tasks.
    Select,
    Round,
    Row,
    OneTurn,
    Rehearse,
    Turn,
    Finishing,
    Probing,
    Span,
    Confirm,
    Counting,
    Profiling,
    /// The row's first round is over.
    Announce,
  };
  struct Task {
    Step step;
    std::size_t column = 0;
    /// A row of the ledger; for `List`, one of the column's suites.
    std::size_t row = 0;
    /// For `Round` its index, for `Turn` the turns taken.
    std::uint32_t count = 0;
    /// For `Sample`.
    protocol::Turn turn;
  };
  struct Process {
    Program program;
    std::optional<std::uint32_t> pinned_cpu;
    std::optional<std::uint64_t> memory_at_start;
    /// An error may have left it in any state, or a row has left it large.
    bool spoilt = false;
    /// For each family that has run, the row that came first and so found its code cold.
    std::map<std::string, std::size_t> first_rows;

    /// Returns whether another row of its family has run before.
    bool note_run_of(const std::string& benchmark, std::size_t row);
  };
  /// What tells the code of two columns apart: the label, the side, and being a reference.
  using Build = std::tuple<std::string, bool, bool>;
  /// An entry's part in the gate's second stage.
  struct Confirmation {
    /// The index after that of its last round.
    std::uint32_t end_round = 0;
    /// For each round, in place of the usual number.
    std::optional<std::uint32_t> samples;
  };

  // schedule_tasks.cpp: the order of things.
  void expand(const Task& task);
  void push_next(const std::vector<Task>& tasks);
  void select();
  void fit_rounds(std::uint32_t index);
  void plan_round(std::uint32_t index);
  void plan_row(std::size_t row);
  [[nodiscard]] std::uint32_t rounds_of(std::size_t row) const;
  [[nodiscard]] bool due(std::size_t row, std::size_t column) const;

  // schedule_gate.cpp: a comparison's rounds.
  void vary_heap();
  void plan_confirmation();
  /// As much as a close pair can afford, where `rows_sharing` such rows share its processes.
  [[nodiscard]] Confirmation lengthened(Confirmation usual, std::size_t row, std::size_t column,
                                        std::ptrdiff_t rows_sharing) const;

  // schedule_turns.cpp: one row in one round.
  void plan_one_turn(std::size_t row, std::size_t column);
  [[nodiscard]] std::vector<protocol::Turn> parts_of_one_turn(const Entry& entry) const;
  void add_turn_at_once(std::size_t row, std::size_t column, protocol::Request& request) const;
  void plan_rehearsal(std::size_t row);
  void plan_turn(std::size_t row, std::uint32_t taken);
  void plan_finish(std::size_t row);
  std::vector<std::size_t> columns_in_turn(std::size_t row);
  /// False for a runner of version 0.1.0, which takes one sample whatever the turn says.
  [[nodiscard]] bool follows_turns(std::size_t column) const;
  /// What one turn with one sample takes.
  [[nodiscard]] double turn_ns(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::uint32_t affordable_samples(std::size_t row) const;
  /// Otherwise it takes all its samples in one turn. The sides of a comparison do alike.
  [[nodiscard]] bool takes_turns(std::size_t row, std::size_t column) const;
  void share_layout(std::size_t row, std::size_t column, protocol::Request& request) const;

  // schedule_rare_work.cpp: probes, and the rounds of a row in which they have found some.
  [[nodiscard]] Build build_of(std::size_t column) const;
  void plan_probes(std::size_t row);
  void accept_probe(const Task& task, const Outcome& outcome);
  /// The column whose probe has found what this one has to span.
  [[nodiscard]] std::optional<std::size_t> finder_for(std::size_t row, std::size_t column) const;
  void plan_spans(std::size_t row);
  [[nodiscard]] bool is_spanned(std::size_t row) const;
  void plan_spanned_turn(std::size_t row, std::uint32_t taken);

  // schedule_needs.cpp: memory, threads and allocations.
  [[nodiscard]] std::optional<std::uint32_t> memory_cap_mib(std::uint32_t extra_threads) const;
  [[nodiscard]] static bool has_grown(const Process& process, const model::Round& round);
  /// Whether the task was refused a thread, and will now be tried in the variant that has them.
  bool move_to_threads(const Task& task, const Outcome& outcome);
  [[nodiscard]] std::uint32_t spare_threads(std::size_t column, const Program& program) const;
  void plan_counting();
  void plan_count(std::size_t row);
  void accept_count(const Task& task, const Outcome& outcome);

  // schedule_profiles.cpp: where the time goes.
  void plan_profiles();
  [[nodiscard]] model::Procedure profiling_procedure(const Entry& entry) const;
  void accept_profile(const Task& task, Outcome outcome);
  /// Leaves of each such column only how its times stand to the profiled ones.
  void fold_usual_columns(model::Results& results) const;

  // schedule.cpp: one task's action and outcome.
  std::optional<Action> action_for(const Task& task);
  std::optional<Action> action_for_entry(const Task& task);
  [[nodiscard]] Action launch(std::size_t column, const Program& program) const;
  [[nodiscard]] protocol::Request request_for(const Task& task) const;
  void accept_launch(const Task& task, Outcome outcome);
  void accept_empty_loop(const Task& task, const Outcome& outcome);
  void accept_reply(const Task& task, Outcome outcome);
  void accept_turn(const Task& task, double seconds, model::Round& round);
  void note(const std::vector<std::string>& notes);
  /// The results without any row.
  [[nodiscard]] model::Results heading() const;

  Setup setup_;
  std::mt19937_64 random_;
  std::deque<Task> tasks_;
  /// Each of these begins when no task is left.
  std::deque<Step> stages_;
  Action pending_;
  bool done_ = false;

  std::vector<std::optional<Process>> processes_;
  /// For each column, the other side of its comparison, or the one of its references, or itself.
  std::vector<std::size_t> partners_;
  /// The old and the new column of each comparison.
  std::vector<std::pair<std::size_t, std::size_t>> pairs_;
  std::vector<Listing> listings_;
  Ledger ledger_;
  model::Results results_;
  std::vector<std::size_t> new_rows_;
  /// The suites that start threads without declaring them.
  std::set<std::string> starting_threads_;
  /// The timing is over, and allocations are being counted.
  bool counting_ = false;
  bool profiling_ = false;

  static constexpr std::uint32_t most_usual_rounds = 10;
  /// In lock-step, for rows that ask for no count.
  std::uint32_t usual_rounds_ = most_usual_rounds;
  /// What all actions have taken.
  double seconds_ = 0;
  double seconds_before_round_ = 0;
  std::optional<std::uint32_t> round_;
  /// In the gate's second stage.
  std::optional<model::Grid<Confirmation>> suspects_;
  /// Of this round; see `model::Procedure`.
  std::uint32_t heap_padding_ = 0;
  /// For each column, what starting and ending the processes of its rounds has taken.
  std::vector<double> process_seconds_;
  /// For each column, the least time that a turn took beyond its samples.
  std::vector<std::optional<double>> latencies_ns_;
  /// Of the present row, in this round.
  std::uint32_t samples_planned_ = 0;
  std::uint64_t rows_done_ = 0;
  std::uint64_t rows_planned_ = 1;
};

}  // namespace twintick::schedule
