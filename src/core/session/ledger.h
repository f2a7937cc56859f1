#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/session/action.h"
#include "core/session/recovery.h"
#include "model/grid.h"
#include "model/input_error.h"

namespace twintick::session {

/// A build of a suite, and a pass of its `main`: what one process runs.
struct Program {
  std::string suite;
  std::string variant;
  std::uint32_t pass = 0;
  /// Of a program that is timed as a whole: the row of `--program` whose arguments it gets.
  /// Of a script: the start-up that it times.
  std::string row = {};
  /// The one benchmark that a script's process runs. What an engine has learnt from one would slow
  /// the next, and warm what they share.
  std::string script_row = {};

  [[nodiscard]] bool is_whole() const { return !row.empty(); }
  bool operator==(const Program&) const = default;
  [[nodiscard]] bool runs(const model::Module& module) const {
    return module.suite == suite && module.variant == variant;
  }
};

/// What a column said when it was asked for the benchmarks of a suite.
struct Listing {
  std::size_t column = 0;
  Suite suite;
  std::vector<protocol::Listed> benchmarks;
  /// Not `Ok` if it could not say.
  model::Status status = model::Status::Ok;
  std::string message;
  std::optional<model::SkipReason> skip_reason;
};

/// A cost that falls on so few iterations that the median of short batches would miss it.
struct RareWork {
  /// Its iterations are this far apart; 0 if it has no period.
  double period = 0;
  /// Where in a call one of them came.
  double first = 0;
  /// What a period took where it was found.
  double period_ns = 0;
  /// Without a period, a count that holds enough of it, and that a call has been seen to survive.
  std::uint64_t iterations = 0;
  /// It comes at the same iterations in every call. Otherwise it may go by the clock, and so must
  /// not be given the time of other columns' turns.
  bool follows_count = false;
  /// A longer call takes more memory.
  bool grows = false;
};

/// What each round of a row with rare work covers on one column.
struct Spanning {
  RareWork work;
  model::Span span;
  /// The work was found in this column's code.
  bool own = false;
};

/// One benchmark on one column.
struct Entry {
  model::Measurement measurement;
  Program program;
  model::RowKind kind = model::RowKind::Loop;
  /// What a request calls the benchmark.
  std::string own_name;
  std::uint32_t namesake = 0;
  std::uint32_t extra_threads = 0;
  /// The latest reply of this round, without its round.
  protocol::Reply choices;
  Recovery recovery;
  std::optional<Spanning> spanning;
  double round_seconds = 0;
  double total_seconds = 0;
  /// Of a whole program: what an invocation takes with its process, once that is known.
  double invocation_seconds = 0;
  /// The checksum of its first invocation, and whether some column has had two.
  std::string first_checksum;
  bool output_varies = false;
  /// Where the same row has the entry of its reference.
  std::optional<std::size_t> reference_column;

  [[nodiscard]] bool live() const { return measurement.status == model::Status::Ok; }
  /// It is live, and its latest round has begun to take samples.
  [[nodiscard]] bool has_samples() const;
  /// How long an iteration keeps its process busy.
  [[nodiscard]] double iteration_ns() const;
  void end(model::Status status, const std::string& message,
           std::optional<model::SkipReason> skip_reason = std::nullopt);
  /// Keeps the first few inputs that a process has missed.
  void add_missing(const std::vector<std::string>& files,
                   const std::vector<std::string>& variables);
  /// Adds a reply's calls to the round that it belongs to.
  void absorb(protocol::Reply reply, std::uint32_t round_index);
  /// Shows the samples of a reply to `recovery`, and makes them warm-up.
  void absorb_rehearsal(model::Round& reply);
  /// The first of the samples that the latest round took in one turn. The others become warm-up.
  void keep_samples(std::uint32_t count);
  /// The best time of the first round, in samples or in short calls, once that is over.
  [[nodiscard]] std::optional<double> expected_ns() const;
};

class NothingSelected : public model::InputError {
 public:
  using InputError::InputError;
};

/// The selected benchmarks, and all that has been measured of them.
class Ledger {
 public:
  Ledger() = default;
  /// Throws `NothingSelected`, or model::InputError if a failure may be the cause of that.
  Ledger(const Setup& setup, const std::vector<Listing>& listings);

  /// As first listed.
  [[nodiscard]] const std::vector<protocol::Listed>& rows() const { return rows_; }
  /// The rows that share a process, by their suite and the variant that they ask for.
  [[nodiscard]] const std::vector<std::vector<std::size_t>>& groups() const { return groups_; }
  Entry& entry(std::size_t row, std::size_t column) { return entries_(row, column); }
  [[nodiscard]] const Entry& entry(std::size_t row, std::size_t column) const {
    return entries_(row, column);
  }

  /// Fills in the benchmarks, and the measurements of the targets that `results` has.
  void write_to(model::Results& results) const;
  /// The same for one row.
  void write_to(model::Results& results, std::size_t row) const;

 private:
  void add_row(const protocol::Listed& listed);
  void add_unlisted_suites(const Setup& setup, const std::vector<Listing>& listings);
  void place(std::size_t row, const Listing& listing, const protocol::Listed& listed);
  /// In references.cpp.
  void place_references(const Setup& setup);
  void explain_gaps(const Setup& setup, const std::vector<Listing>& listings);

  std::vector<protocol::Listed> rows_;
  std::optional<model::Shards> shards_;
  std::vector<Program> group_keys_;
  std::vector<std::vector<std::size_t>> groups_;
  model::Grid<Entry> entries_;
};

/// One for each suite that has neither listed a benchmark nor got one of the rows.
std::vector<std::string> remarks_on_suites(const std::vector<Listing>& listings,
                                           const std::vector<protocol::Listed>& rows);

/// The build of `suite` that runs benchmarks which ask for `wanted`; empty if there is none.
std::string variant_for(const Suite& suite, const std::string& wanted);

}  // namespace twintick::session
