#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "core/phases/phases.h"

// One round of the phases that time.

namespace twintick::phases {

/// As in Google Benchmark, a least time is given up once this multiple of it has passed, which only
/// pauses, set-up or manual times can bring about.
inline constexpr double most_of_min_time = 5;

/// Without it, an entry has no part in the round.
struct Part {
  /// In place of the usual number.
  std::optional<std::uint32_t> samples;
  /// The row has no other round.
  bool only_round = false;
  /// If its usual samples add up to less, it takes more.
  double min_seconds = 0;
};

class Round {
 public:
  using Parts = std::function<std::optional<Part>(std::size_t row, std::size_t column)>;

  Round(Run& run, std::uint32_t index, Parts parts);

  /// Calls `each` for every row, in shuffled order, and gives each group of rows fresh processes.
  Steps<> for_each_row(const std::function<Steps<>(std::size_t row)>& each);
  /// Every column that is due takes this round's samples of the row. In turns.cpp.
  Steps<> measure(std::size_t row);

  [[nodiscard]] Run& run() const { return run_; }
  [[nodiscard]] std::uint32_t index() const { return index_; }
  [[nodiscard]] std::optional<Part> part_of(std::size_t row, std::size_t column) const;
  /// Those with a part, in a new order. The two sides of a comparison stay neighbours, where they
  /// share the most noise.
  std::vector<std::size_t> columns_in_turn(std::size_t row);

  /// The request that starts the entry's round, of which this sets no more than the procedure.
  [[nodiscard]] protocol::Request opening(std::size_t row, std::size_t column) const;
  /// Passes a request to the entry's process, and takes what comes of it into the ledger.
  Steps<> send(std::size_t row, std::size_t column, protocol::Request& request);

  /// After its usual samples, gives the entry the time to reach `Part::min_seconds`. False if
  /// it needs none.
  bool allow_for_min_time(std::size_t row, std::size_t column);
  /// About how many more samples that takes, or, of a span, all of one. In min_time.cpp.
  [[nodiscard]] std::uint32_t samples_owed(std::size_t row, std::size_t column) const;

 private:
  /// Launches the entry's program if need be, and asks it. Empty if that has ended the entry, or
  /// moved it to another variant.
  Steps<std::optional<session::Outcome>> exchange(std::size_t row, std::size_t column,
                                                  const protocol::Request& request);
  /// `send`, for a program that is timed as a whole. These two are in invocations.cpp.
  Steps<> invoke(std::size_t row, std::size_t column, const protocol::Request& request);
  /// The one that is to give the entry's sample of this index. Null if the entry has ended.
  Steps<const session::Outcome*> invocation(std::size_t row, std::size_t column,
                                            std::size_t sample);
  /// For a column that measures by itself.
  Steps<> reach_min_time(std::size_t row, std::size_t column);
  void note_launch(std::size_t column, const session::Program& program,
                   const session::Outcome& outcome);
  bool move_to_threads(session::Entry& entry, std::size_t column, const session::Outcome& outcome);
  void take_reply(std::size_t row, std::size_t column, const protocol::Request& request,
                  session::Outcome& outcome);

  Run& run_;
  std::uint32_t index_;
  Parts parts_;
  /// See `model::Procedure`.
  std::uint32_t heap_padding_ = 0;
  /// By column, row of `--program` and sample. The rows that one invocation prints share it.
  std::map<std::tuple<std::size_t, std::string, std::size_t>, session::Outcome> invocations_;
};

/// What one turn with one sample takes.
double turn_ns(Run& run, std::size_t row, std::size_t column);

}  // namespace twintick::phases
