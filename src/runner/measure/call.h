#pragma once

#include <deque>

#include "runner/measure/thread_state.h"
#include "twintick/benchmark.h"

namespace twintick::measure {

/// How long a call took, in the ways that calibration needs.
struct Timing {
  /// Per thread: what was asked for, and what ran.
  std::uint64_t requested = 0;
  std::uint64_t completed = 0;
  /// The figure that a sample would report.
  double ns_per_iteration = 0;
  /// The loop without its pauses, the loop with them, and the call with its set-up.
  double timed_ns = 0;
  double loop_ns = 0;
  double call_ns = 0;
  /// CPU time of other threads meanwhile.
  double background_ns = 0;
};

/// The findings of all threads of a call, added up.
struct CallResult {
  model::Status status = model::Status::Ok;
  std::string message;
  std::string label;
  model::Sample sample;
  Timing timing;
  std::optional<double> bytes;
  std::optional<double> items;
  std::optional<std::uint64_t> checksum;
  bool awaits_check = false;
  std::map<std::string, UserCounter> counters;
};

/// One fresh call of a benchmark's function. Engines swap in optimised code only on entry, so no
/// two samples share a call.
class Call {
 public:
  /// Makes the call.
  Call(const Definition& definition, Orders orders, Machine& machine,
       const Stopwatch::Instruments& instruments);

  /// It waits on the event loop.
  [[nodiscard]] bool waiting() const { return states_.front().waiting(); }
  /// Once, when it no longer waits.
  CallResult finish();

 private:
  void run_threads();
  void add_times(CallResult& result, Ticks ended_at) const;

  const Definition& definition_;
  Orders orders_;
  Machine& machine_;
  Stopwatch stopwatch_;
  std::deque<ThreadState> states_;
  double background_at_start_;
  Ticks began_at_;
};

}  // namespace twintick::measure
