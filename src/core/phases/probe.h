#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/spikes.h"
#include "core/session/ledger.h"

namespace twintick::phases {

using session::RareWork;

/// One span does for both.
bool are_alike(const RareWork& one, const RareWork& other);
/// It starts after `settling`, on a column where an ordinary iteration takes `iteration_ns`.
model::Span span_for(const RareWork& work, std::uint64_t settling, double iteration_ns,
                     bool one_sample);

/// Looks for one benchmark's rare work on one column, after an ordinary round. Most rows need one
/// long call. Spikes in it may be the machine's, so they have to come back: in fresh processes at
/// the same iterations, or in every call with CPU time to show for them.
class Probe {
 public:
  /// The entry has samples. The first call is planned to take `length_ns`.
  Probe(const session::Entry& entry, double length_ns);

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

}  // namespace twintick::phases
