#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/spikes.h"
#include "model/protocol/messages.h"

namespace twintick::schedule {

/// A cost that falls on so few iterations that the median of short batches would miss it.
struct RareWork {
  /// Its iterations are this far apart; 0 if it has no period.
  double period = 0;
  /// Without a period, a count that holds enough of it, and that a call has been seen to survive.
  std::uint64_t iterations = 0;
  /// It comes at the same iterations in every call. Otherwise it may go by the clock, and so must
  /// not be given the time of other columns' turns.
  bool follows_count = false;
  /// A longer call takes more memory.
  bool grows = false;

  /// One span does for both.
  [[nodiscard]] bool is_like(const RareWork& other) const;
  /// For a column on which an ordinary iteration takes `iteration_ns`.
  [[nodiscard]] std::uint64_t span(double iteration_ns, bool one_sample) const;
};

/// How long an iteration keeps a process busy, by its last reply.
double iteration_ns_of(const protocol::Reply& choices);

/// Looks for one benchmark's rare work on one column, after an ordinary round. Most rows need one
/// long call. Spikes in it may be the machine's, so they have to come back: in fresh processes at
/// the same iterations, or in every call with CPU time to show for them.
class Probe {
 public:
  Probe() = default;
  /// `choices` is the last reply of `round`. The first call is planned to take `length_ns`.
  Probe(const model::Round& round, const protocol::Reply& choices, double length_ns);

  [[nodiscard]] bool done() const { return step_ == Step::Done; }
  [[nodiscard]] model::Procedure next_call() const;
  /// A static counter or generator only repeats itself after the same calls.
  [[nodiscard]] bool wants_fresh_process() const { return wants_fresh_process_; }
  /// Any reply to that call.
  void accept(const protocol::Reply& reply);
  /// The call ended early. With `retry`, as when memory ran out, a shorter one may do.
  void fail(const std::string& reason, bool retry);

  [[nodiscard]] const std::optional<RareWork>& found() const { return found_; }
  /// Why it cannot be known whether there is any.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  /// What gives a sample.
  enum class Shape { Slices, FixedCalls, OneCall };
  enum class Step { Look, ShortCalls, Repeat, Survey, Done };
  using Samples = std::vector<model::Sample>;

  void plan(Step step, std::uint64_t iterations);
  [[nodiscard]] Samples in_parts(const Samples& calls) const;
  void judge_look(const Samples& samples);
  void judge_repeat(const Samples& samples);
  void judge_whole_call(const Samples& samples);
  void conclude(bool follows_count);

  Shape shape_ = Shape::Slices;
  Step step_ = Step::Done;
  model::Calibration calibration_;
  std::uint64_t settling_ = 0;
  std::uint64_t usual_batch_ = 1;
  /// The iterations of the next call, and of each part in which it is looked at.
  std::uint64_t iterations_ = 0;
  std::uint64_t part_ = 1;
  bool wants_fresh_process_ = false;
  int repeats_ = 0;
  int failures_ = 0;
  /// Of the call under way.
  Samples arrived_;

  /// The longest call so far, and its count.
  Samples longest_;
  std::uint64_t longest_iterations_ = 0;
  Samples latest_;
  analysis::Count count_ = analysis::Count::Elapsed;
  bool always_busy_spikes_ = true;
  model::Round short_calls_;
  double iteration_ns_ = 0;
  std::optional<std::uint64_t> peak_before_bytes_;
  double bytes_per_iteration_ = 0;

  std::optional<RareWork> found_;
  std::string failure_;
};

}  // namespace twintick::schedule
