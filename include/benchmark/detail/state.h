#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "benchmark/detail/counter.h"
#include "benchmark/detail/version.h"
#include "twintick/state.h"

namespace benchmark {

using IterationCount = std::int64_t;
using ComplexityN = std::int64_t;

/// One call of a benchmark's function on one thread.
class State {
 public:
  struct StateIterator;

  /// All three must outlive this.
  State(twintick::State& call, const std::string& name, const std::vector<std::int64_t>& arguments);

  StateIterator begin();
  StateIterator end();
  [[gnu::always_inline]] bool KeepRunning() { return KeepRunningBatch(1); }
  /// The last batch may overshoot `max_iterations`; `iterations()` counts all of it.
  [[gnu::always_inline]] bool KeepRunningBatch(IterationCount size) {
    while (__builtin_expect(static_cast<long>(left_ >= size && size > 0), 1) == 0) {
      twintick::detail::loop_edge();
      const bool more = make_room_for_batch(size);
      twintick::detail::loop_edge();
      if (!more) {
        // What follows the loop has calls too.
        twintick::detail::loop_edge();
        return false;
      }
    }
    left_ -= size;
    return true;
  }
  /// A range-for keeps its count in a register, so inside one this is 0.
  IterationCount iterations() const { return granted_ - left_; }

  void PauseTiming();
  void ResumeTiming();
  void SetIterationTime(double seconds) { call_->add_manual_time(seconds); }

  void SkipWithError(const std::string& message);
  void SkipWithMessage(const std::string& message);
  bool skipped() const { return call_->abandoned(); }
  bool error_occurred() const { return skipped() && !skipped_on_purpose_; }

  void SetBytesProcessed(std::int64_t bytes);
  void SetItemsProcessed(std::int64_t items);
  std::int64_t bytes_processed() const;
  std::int64_t items_processed() const;
  void SetLabel(const std::string& text) { call_->label(text); }
  void SetComplexityN(ComplexityN size) { complexity_n_ = size; }
  ComplexityN complexity_length_n() const { return complexity_n_; }

  [[gnu::always_inline]] std::int64_t range(std::size_t index = 0) const {
    if (index >= argument_count_) {
      refuse_argument(index);
    }
    return arguments_[index];
  }
  std::int64_t range_x() const { return range(0); }
  std::int64_t range_y() const { return range(1); }
  template <typename Dependent = void>
  std::size_t range_size() const {
    twintick::gbench::Since1_9<Dependent>::show();
    return argument_count_;
  }
  int threads() const { return threads_; }
  int thread_index() const { return thread_index_; }
  /// Without arguments and settings.
  std::string name() const { return *name_; }

  const IterationCount max_iterations;
  UserCounters counters;

 private:
  enum class Loop { Before, Running, After };

  void grant(std::uint64_t iterations);
  std::uint64_t start_range_for();
  void end_loop();
  bool make_room_for_batch(IterationCount size);
  bool has_clock_to_pause() const;
  [[noreturn]] void refuse_argument(std::size_t index) const;

  IterationCount left_ = 0;
  IterationCount granted_ = 0;
  const std::int64_t* arguments_;
  std::size_t argument_count_;
  int threads_;
  int thread_index_;
  twintick::State* call_;
  const std::string* name_;
  ComplexityN complexity_n_ = 0;
  Loop loop_ = Loop::Before;
  bool skipped_on_purpose_ = false;
};

struct State::StateIterator {
  struct [[gnu::unused]] Value {};
  using iterator_category = std::forward_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using value_type = Value;
  using pointer = Value;
  using reference = Value;

  [[gnu::always_inline]] Value operator*() const {
    countdown.enter();
    return {};
  }

  [[gnu::always_inline]] StateIterator& operator++() {
    countdown.step();
    return *this;
  }

  [[gnu::always_inline]] bool operator!=(const StateIterator& /*end*/) const {
    if (countdown.more()) {
      return true;
    }
    twintick::detail::loop_edge();
    state->end_loop();
    return false;
  }

  State* state;
  twintick::detail::Countdown countdown;
};

[[gnu::always_inline]] inline State::StateIterator State::begin() {
  const std::uint64_t count = start_range_for();
  twintick::detail::loop_edge();
  return {this, {call_, count}};
}

[[gnu::always_inline]] inline State::StateIterator State::end() {
  return {this, {call_, 0}};
}

/// Leaves the rest of its scope out of the time.
class ScopedPauseTiming {
 public:
  template <typename Dependent = void>
  explicit ScopedPauseTiming(State& state) : state_(&state) {
    twintick::gbench::Since1_9<Dependent>::show();
    state.PauseTiming();
  }
  ScopedPauseTiming(const ScopedPauseTiming&) = delete;
  ScopedPauseTiming& operator=(const ScopedPauseTiming&) = delete;
  ~ScopedPauseTiming() { state_->ResumeTiming(); }

 private:
  State* state_;
};

}  // namespace benchmark
