#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "twintick/detail/source_file.h"
#include "twintick/state.h"

namespace twintick {

/// The wasm build that a benchmark runs in. Native programs have one build.
enum class Variant { Plain, Threads, Asyncify, Jspi };

/// Which runs include a benchmark.
enum class Listing {
  Default,
  Sweep,   ///< With `--all`, or when `--filter` matches.
  Hidden,  ///< Only when a fixed plan, such as `classic`, names it.
};

namespace model {
enum class ThreadRule;
enum class Curve;
}  // namespace model

/// What `Benchmark`'s setters fill in.
struct Definition {
  std::string name;
  std::function<void(State&)> function;
  std::function<void(State&)> setup;
  std::function<void(State&)> teardown;
  std::vector<std::vector<std::int64_t>> params;
  Listing listing = Listing::Default;
  Variant variant = Variant::Plain;
  std::string skip;
  int threads = 1;
  int own_threads = 0;
  std::optional<std::uint64_t> iterations;
  std::optional<std::uint64_t> checksum_iterations;
  std::optional<double> min_seconds;
  std::optional<int> rounds;
  std::string unit;
  std::string costs_more_than;
  bool loop_only = false;
  bool manual_time = false;
  bool optimised = true;

  // Only Google Benchmark's interface sets the rest.
  model::ThreadRule thread_rule{};
  model::Curve curve{};
  std::string family;
  const char* file = "";
  std::optional<double> min_row_seconds;
  /// Calls its argument with each thread's index, all at once, and waits for them.
  std::function<void(const std::function<void(int)>&)> run_threads;
};

/// A registered benchmark. Each setter returns it, for chaining.
class Benchmark {
 public:
  /// One row per value, named `name/value`; read it with `State::param`.
  Benchmark& params(const std::vector<std::int64_t>& values);
  /// One row for these values together, named `name/a/b`. Call it again for more rows.
  Benchmark& param_set(const std::vector<std::int64_t>& values);
  Benchmark& listing(Listing listing) { return set(definition_.listing, listing); }
  Benchmark& needs(Variant variant) { return set(definition_.variant, variant); }
  /// Skips it without a call, unless the reason is empty. Unlike `State::skip` this is known before
  /// a run, so the page does not offer it.
  Benchmark& skip(const std::string& reason) { return set(definition_.skip, reason); }

  /// Calls the function on this many threads at once. Their loops start together, and the time
  /// per iteration is the time until the last one ends, over the iterations of all.
  Benchmark& threads(int count) { return set(definition_.threads, count); }
  /// The function starts this many threads itself. Under wasm they are prepared in advance.
  Benchmark& own_threads(int count) { return set(definition_.own_threads, count); }
  /// Run before and after each call, once however many threads there are.
  Benchmark& setup(std::function<void(State&)> function) {
    return set(definition_.setup, std::move(function));
  }
  Benchmark& teardown(std::function<void(State&)> function) {
    return set(definition_.teardown, std::move(function));
  }

  /// Fix the batch by count, or give it a least duration. Otherwise it is calibrated.
  Benchmark& iterations(std::uint64_t count) { return set(definition_.iterations, count); }
  Benchmark& min_time(double seconds) { return set(definition_.min_seconds, seconds); }
  Benchmark& rounds(int count) { return set(definition_.rounds, count); }
  Benchmark& checksum_iterations(std::uint64_t count) {
    return set(definition_.checksum_iterations, count);
  }
  /// The time is what the function gives to `State::add_manual_time`.
  Benchmark& manual_time() { return set(definition_.manual_time, true); }
  /// "ns", "us", "ms" or "s" for tables. Otherwise the figures choose.
  Benchmark& unit(const std::string& unit) { return set(definition_.unit, unit); }

  /// Warn where this is not clearly slower than `name`: the engine has removed the difference.
  Benchmark& costs_more_than(const std::string& name) {
    return set(definition_.costs_more_than, name);
  }
  /// This is meant to cost no more than the loop, so that is no cause for a warning.
  Benchmark& loop_only() { return set(definition_.loop_only, true); }

  [[nodiscard]] const Definition& definition() const { return definition_; }

 private:
  friend Definition& definition_to_change(Benchmark& benchmark) { return benchmark.definition_; }

  template <typename Member, typename Value>
  Benchmark& set(Member& member, Value&& value) {
    member = std::forward<Value>(value);
    return *this;
  }

  Definition definition_;
};

/// Registers a benchmark. Call it before the run: from the macros below or from your own `main`.
Benchmark& add(std::string name, std::function<void(State&)> function,
               bool optimised = detail::optimised);

/// A remark for the report, shown once however often it is made.
void note(const std::string& text);

}  // namespace twintick

/// `TWINTICK_BENCHMARK("name", function).params({8, 64});` at namespace scope.
#define TWINTICK_BENCHMARK(...)                                                                \
  [[maybe_unused]] static ::twintick::Benchmark& TWINTICK_DETAIL_UNIQUE(twintick_benchmark_) = \
      ::twintick::add(__VA_ARGS__)

/// `TWINTICK_REGISTER { ... }` runs a block at start-up, to call `twintick::add` in a loop.
#define TWINTICK_REGISTER TWINTICK_DETAIL_REGISTER(TWINTICK_DETAIL_UNIQUE(twintick_block_))
#define TWINTICK_DETAIL_REGISTER(block)                                                   \
  static void block();                                                                    \
  [[maybe_unused]] static const bool TWINTICK_DETAIL_JOIN(block, _ran) = (block(), true); \
  static void block()
