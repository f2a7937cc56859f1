#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace twintick {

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

  /// `for (auto _ : state)` starts the clock, runs `iterations()` times and stops the clock.
  Iterator begin();
  static End end() { return {}; }

  /// What the loop does, for code that runs its `iterations()` in some other way. Once each.
  virtual void start() = 0;
  virtual void stop() = 0;

  /// Leaves a part of the loop out of the time. Each pair adds one read of the clock to it.
  virtual void pause() = 0;
  virtual void resume() = 0;

  /// Iterations that this call should run on this thread.
  [[nodiscard]] virtual std::uint64_t iterations() const = 0;
  /// One of the values given to `Benchmark::params`.
  [[nodiscard]] virtual std::int64_t param(std::size_t index) = 0;
  [[nodiscard]] std::int64_t param() { return param(0); }
  /// From 0 to `thread_count() - 1`; see `Benchmark::threads`.
  [[nodiscard]] virtual int thread_index() const = 0;
  [[nodiscard]] virtual int thread_count() const = 0;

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
  /// True in that extra call, where a costly check of the result belongs.
  [[nodiscard]] virtual bool checking() = 0;

  /// End the benchmark as a skipped row or an error row. Return afterwards.
  virtual void skip(const std::string& reason) = 0;
  virtual void fail(const std::string& message) = 0;
  /// True after `skip` or `fail`.
  [[nodiscard]] virtual bool abandoned() const = 0;

  /// For work that comes in lumps: the count that really ran, if not `iterations()`.
  virtual void completed(std::uint64_t iterations) = 0;
  /// The iterations were shared by this many processors: charge the time of each.
  virtual void shared_by(int processors) = 0;
  /// Adds to the time of a benchmark with `Benchmark::manual_time`.
  virtual void add_manual_time(double seconds) = 0;

  /// For work that waits on the event loop: the call lasts, and this object lives, until the
  /// returned function is called. Use `start` and `stop` around the work.
  [[nodiscard]] virtual std::function<void()> defer() = 0;

 protected:
  State() = default;
  ~State() = default;
};

class State::Iterator {
 public:
  struct [[maybe_unused]] Value {};

  Iterator(State& state, std::uint64_t count) : state_(&state), left_(count) {}

  [[gnu::always_inline]] Value operator*() const { return {}; }

  [[gnu::always_inline]] Iterator& operator++() {
    // Keeps the loop itself, so that an empty body costs a loop and not nothing.
    asm volatile("");
    --left_;
    return *this;
  }

  [[gnu::always_inline]] bool operator!=(End /*end*/) const {
    if (__builtin_expect(static_cast<long>(left_ != 0), 1) != 0) {
      return true;
    }
    state_->stop();
    return false;
  }

 private:
  State* state_;
  std::uint64_t left_;
};

[[gnu::always_inline]] inline State::Iterator State::begin() {
  const std::uint64_t count = abandoned() ? 0 : iterations();
  start();
  return {*this, count};
}

}  // namespace twintick
