#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

// <benchmark/benchmark.h> includes this, so it is C++11. A range-for over this State needs C++17.

#if __cplusplus >= 201703L
#define TWINTICK_DETAIL_NODISCARD [[nodiscard]]
#else
#define TWINTICK_DETAIL_NODISCARD
#endif

namespace twintick {
namespace detail {

/// Stands between a timed loop and a call of the runner. portable/loop-edges.js looks for it.
[[gnu::always_inline]] inline void loop_edge() {
#ifdef __wasm__
  static std::uint64_t mark;
  asm volatile("local.get %0\n i64.const 0x74746b7065646765\n i64.store 0" : : "r"(&mark));
#endif
}

}  // namespace detail

/// How a counter's value for one call becomes the reported figure.
enum class Per {
  Call,           ///< As given.
  Iteration,      ///< Divided by the iterations.
  Second,         ///< Divided by the time.
  SecondInverse,  ///< The time divided by it.
};

/// One call of a benchmark's function: how many iterations to run, and where the findings go.
/// Only the loop is timed, so set-up goes before it and checks after it.
class State {
 public:
  class Iterator;
  struct End {};

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  /// `for (auto _ : state)` runs `iterations()` times. Between two iterations it may stop the
  /// clock, hand in a sample and wait for its next turn.
  Iterator begin();
  static End end() { return {}; }

  /// For code that runs its `iterations()` in some other way. Once each, so a call is one sample.
  [[gnu::always_inline]] void start() {
    start_clock();
    detail::loop_edge();
  }
  [[gnu::always_inline]] void stop() {
    detail::loop_edge();
    stop_clock();
  }

  /// Leaves a part of the loop out of the time. Each pair adds one read of the clock to it.
  virtual void pause() = 0;
  virtual void resume() = 0;

  /// Iterations that this call should run on this thread.
  TWINTICK_DETAIL_NODISCARD virtual std::uint64_t iterations() const = 0;
  /// One of the values given to `Benchmark::params`.
  TWINTICK_DETAIL_NODISCARD virtual std::int64_t param(std::size_t index) = 0;
  TWINTICK_DETAIL_NODISCARD std::int64_t param() { return param(0); }
  /// From 0 to `thread_count() - 1`; see `Benchmark::threads`.
  TWINTICK_DETAIL_NODISCARD virtual int thread_index() const = 0;
  TWINTICK_DETAIL_NODISCARD virtual int thread_count() const = 0;

  virtual void bytes_per_iteration(double bytes) = 0;
  virtual void items_per_iteration(double items) = 0;
  /// A figure of your own for this call. Threads' values add up.
  virtual void counter(const std::string& name, double value, Per per) = 0;
  void counter(const std::string& name, double value) { counter(name, value, Per::Call); }
  /// Text shown with the row, such as the kernel that was chosen.
  virtual void label(const std::string& text) = 0;

  /// A digest of the work done, which must be equal on all targets. It is taken from an extra,
  /// untimed call with a fixed count, so it must not depend on earlier calls.
  virtual void checksum(std::uint64_t value) = 0;
  /// Targets round differently, so floating-point values need only agree to nine digits, or to five
  /// for a `float`.
  template <typename T, typename Real = decltype(+std::declval<const T&>()),
            typename = typename std::enable_if<std::is_floating_point<Real>::value>::type>
  void checksum(const T& value) {
    floating_checksum(static_cast<double>(+value), sizeof(Real) < sizeof(double) ? 1e-5 : 1e-9);
  }
  /// True in that extra call, where a costly check of the result belongs.
  TWINTICK_DETAIL_NODISCARD virtual bool checking() = 0;

  /// End the benchmark as a skipped row or an error row. Return afterwards.
  virtual void skip(const std::string& reason) = 0;
  virtual void fail(const std::string& message) = 0;
  /// True after `skip` or `fail`.
  TWINTICK_DETAIL_NODISCARD virtual bool abandoned() const = 0;

  /// For work that comes in lumps: the count that really ran, if not `iterations()`.
  virtual void completed(std::uint64_t iterations) = 0;
  /// The iterations were shared by this many processors: charge the time of each.
  virtual void shared_by(int processors) = 0;
  /// Adds to the time of a benchmark with `Benchmark::manual_time`.
  virtual void add_manual_time(double seconds) = 0;

  /// For work that waits on the event loop: the call lasts, and this object lives, until the
  /// returned function is called. Use `start` and `stop` around the work.
  TWINTICK_DETAIL_NODISCARD virtual std::function<void()> defer() = 0;

  /// What a loop is made of. The first starts the clock, in place of `start`. Both return how
  /// many iterations to run before `next_slice` is called again; 0 means that `stop` is due.
  virtual std::uint64_t first_slice() = 0;
  virtual std::uint64_t next_slice() noexcept = 0;
  /// The present slice runs this many iterations more than it was given.
  virtual void extend_slice(std::uint64_t iterations) = 0;
  /// For Google Benchmark's `Complexity`: N, and there the value of the benchmark's own curve.
  virtual void problem_size(double size, double own_curve) = 0;

 protected:
  State() = default;
  ~State() = default;

  virtual void start_clock() = 0;
  virtual void stop_clock() = 0;
  virtual void floating_checksum(double value, double tolerance) = 0;
};

namespace detail {

/// Calls `state->next_slice()`, which touches none of the benchmark's memory. A compiler that did
/// not know that would load and store in every iteration what it otherwise keeps in registers.
extern "C" [[gnu::const]] std::uint64_t twintick_next_slice(State* state) noexcept;

[[gnu::always_inline]] inline std::uint64_t next_slice(State*& state) {
#if defined(__OPTIMIZE_SIZE__) && !defined(__clang__) && defined(__x86_64__) && \
    defined(__LP64__) && defined(__ELF__)
  // For size, GCC keeps in memory what lives across a call, however rare the call is. So it is
  // shown none. The 128 bytes below the stack pointer may be in use.
  std::uint64_t count = 0;
  asm volatile(
      "{sub $128, %%rsp|sub rsp, 128}\n"
      "call {*twintick_next_slice_saving_all@GOTPCREL(%%rip)"
      "|[rip + twintick_next_slice_saving_all@GOTPCREL]}\n"
      "{add $128, %%rsp|add rsp, 128}"
      : "=a"(count)
      : "a"(state)
      : "cc");
  return count;
#else
  // A new argument each time, so that no call is left out or made early.
  asm volatile("" : "+r"(state));
  return twintick_next_slice(state);
#endif
}

/// Counts a range-for's iterations, slice by slice.
// This shape makes GCC and Clang see an inner loop with nothing but the body and the
// count in it. tests/user/inner-loop.test.js holds them to that.
class Countdown {
 public:
  Countdown(State* state, std::uint64_t count) : state_(state), left_(count), more_(count != 0) {}

  /// Keeps the loop itself, so that an empty body costs a loop and not nothing. It emits no code.
  [[gnu::always_inline]] void enter() const {
#ifdef __clang__
    int slice = 0;
#ifdef __wasm__
    // Something to do once a slice, so that the loop over slices stays a loop of its own. Merged
    // with the inner one, it would show an engine a call in there.
    asm("" : "=r"(slice) : "r"(state_));
#endif
    // Clang would take a volatile `asm` to read and write all memory.
    static_cast<void>(__builtin_annotation(slice, ""));
#else
    asm volatile("");
#endif
  }

  [[gnu::always_inline]] void step() {
    if (__builtin_expect(static_cast<long>(--left_ != 0), 1) == 0) {
      loop_edge();
      left_ = next_slice(state_);
      loop_edge();
      if (left_ == 0) {
        more_ = false;
      }
    }
  }

  [[gnu::always_inline]] bool more() const {
    return __builtin_expect(static_cast<long>(more_), 1) != 0;
  }
  [[gnu::always_inline]] State& state() const {
    return *state_;
  }

 private:
  State* state_;
  std::uint64_t left_;
  bool more_;
};

}  // namespace detail

class State::Iterator {
 public:
  struct [[gnu::unused]] Value {};

  Iterator(State& state, std::uint64_t count) : countdown_(&state, count) {}

  [[gnu::always_inline]] Value operator*() const {
    countdown_.enter();
    return {};
  }

  [[gnu::always_inline]] Iterator& operator++() {
    countdown_.step();
    return *this;
  }

  [[gnu::always_inline]] bool operator!=(End /*end*/) const {
    if (countdown_.more()) {
      return true;
    }
    countdown_.state().stop();
    return false;
  }

 private:
  detail::Countdown countdown_;
};

[[gnu::always_inline]] inline State::Iterator State::begin() {
  const std::uint64_t count = first_slice();
  detail::loop_edge();
  return {*this, count};
}

}  // namespace twintick
