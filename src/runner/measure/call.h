#pragma once

#include <list>

#include "runner/measure/thread_state.h"
#include "twintick/benchmark.h"

namespace twintick::measure {

/// What a slice took, or several together.
struct Timing {
  /// The iterations of one thread.
  std::uint64_t completed = 0;
  /// Without its pauses, and with them.
  double timed_ns = 0;
  double loop_ns = 0;
  model::Sample sample;

  /// The figure that it would report.
  [[nodiscard]] double ns_per_iteration() const { return sample.ns_per_iteration(); }
  [[nodiscard]] double loop_ns_per_iteration() const {
    return loop_ns / static_cast<double>(completed);
  }
  Timing& operator+=(const Timing& later);
};

/// Decides how a call's count is cut into slices. It is asked with the clock stopped, and may
/// block.
class Slicer {
 public:
  virtual void take(const Timing& slice) = 0;
  /// The count of the next slice, of the `left` that the call has yet to run.
  virtual std::uint64_t next_count(std::uint64_t left) = 0;

 protected:
  ~Slicer() = default;
};

/// The findings of all threads of a call, added up.
struct CallResult : Statements {
  std::uint64_t requested = 0;
  /// The whole loop.
  Timing timing;
  /// With the code around the loop.
  double call_ns = 0;
  /// CPU time of other threads meanwhile.
  double background_ns = 0;
  /// Its slices are true samples. Otherwise only `timing` is.
  bool sliceable = true;
  std::optional<double> bytes;
  std::optional<double> items;
};

/// One call of a benchmark's function, with a count that is fixed before it starts, since the
/// function may size its inputs by it.
class Call : Slices {
 public:
  /// Makes the call. Without a slicer its loop is one slice. So it is on several threads, which
  /// might wait for each other's iterations while one of them waits at the end of a slice.
  Call(const Definition& definition, Orders orders, Machine& machine,
       const Instruments& instruments, Slicer* slicer);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  /// It waits on the event loop.
  [[nodiscard]] bool waiting() const { return states_.front().waiting(); }
  /// Once, when it no longer waits.
  CallResult finish();

 private:
  /// Sums over the slices so far. Times are means over the threads.
  struct Totals {
    std::uint64_t iterations = 0;
    double loop_ns = 0;
    double paused_ns = 0;
    std::uint64_t pauses = 0;
    double manual_ns = 0;
    std::optional<double> cpu_ns;
  };

  [[nodiscard]] bool is_team() const { return orders_.threads > 1 || definition_.run_threads; }
  void run_threads();
  void lend_threads();
  void lack_thread();
  void excuse_other_threads();
  std::uint64_t begin(int thread, bool sliceable) override;
  std::uint64_t end(int thread, bool last) override;
  std::uint64_t next_count();
  [[nodiscard]] Totals totals() const;
  Timing timing_since(const Totals& before);

  const Definition& definition_;
  Orders orders_;
  Machine& machine_;
  Stopwatch stopwatch_;
  Slicer* slicer_;
  std::list<ThreadState> states_;
  Totals before_slice_;
  bool went_backwards_ = false;
  double background_at_start_;
  Ticks began_at_;
};

}  // namespace twintick::measure
