#pragma once

#include <twintick/twintick.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>

namespace twintick::workloads::yield {

/// What one call runs: threads that count their operations, such as yields, up to a count or for a
/// time.
struct Load {
  std::size_t processors = 1;
  std::size_t threads = 1;
  /// Per thread. Ignored if there is a duration.
  std::uint64_t ops_each = 1;
  std::optional<std::chrono::nanoseconds> duration;
  /// Processors may not share a core: they would be charged for the time that they wait for it.
  bool core_each = false;

  /// Neighbours in memory start on the same processor.
  [[nodiscard]] std::size_t first_processor(std::size_t thread) const {
    return static_cast<std::size_t>(std::uint64_t{thread} * processors / threads);
  }
};

template <typename T>
using Array = std::unique_ptr<T[]>;

/// Null if there is no memory, also where exceptions cannot be caught.
template <typename T>
Array<T> try_make_array(std::size_t size) {
  return Array<T>(new (std::nothrow) T[size]);
}

/// The threads' counters, and the rule that ends their loops.
class Tally {
 public:
  struct alignas(128) Counter {
    std::uint64_t ops = 0;
  };

  struct Summary {
    std::uint64_t total = 0;
    std::uint64_t fewest = 0;
    std::uint64_t most = 0;
    /// The row's iterations, where they are not the total.
    std::optional<std::uint64_t> iterations;
    /// Of what the threads chose, where they choose. It does not depend on how they were scheduled.
    std::uint64_t digest = 0;
  };

  /// Empty if there is no memory for the counters.
  explicit Tally(const Load& load);
  explicit operator bool() const { return counters_ != nullptr; }

  [[nodiscard]] Counter& counter(std::size_t thread) const { return counters_[thread]; }

  /// Counts an operation that has been made. True if the thread should make another.
  [[gnu::always_inline]] bool count(Counter& counter) const {
    return __builtin_expect(++counter.ops < quota_.load(std::memory_order_relaxed), true);
  }

  /// Starts the load's duration, if it has one.
  void begin();
  [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> deadline() const {
    return deadline_;
  }
  /// If the deadline has passed, each thread ends after the yield that it is in.
  void poll_deadline();

  /// Once all threads have ended. Fails the benchmark if one has not counted its quota.
  [[nodiscard]] std::optional<Summary> verify(State& state) const;

 private:
  /// Every processor reads this at every yield, so nothing that changes may lie beside it.
  alignas(128) std::atomic<std::uint64_t> quota_;
  Load load_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  Array<Counter> counters_;
};

}  // namespace twintick::workloads::yield
