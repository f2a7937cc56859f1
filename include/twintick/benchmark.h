#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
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
  Benchmark& listing(Listing listing);
  Benchmark& needs(Variant variant);
  /// Skips it without a call, unless the reason is empty. Unlike `State::skip` this is known before
  /// a run, so the page does not offer it.
  Benchmark& skip(const std::string& reason);

  /// Calls the function on this many threads at once. Their loops start together, and the time
  /// per iteration is the time until the last one ends, over the iterations of all.
  Benchmark& threads(int count);
  /// The function starts this many threads itself. Under wasm they are prepared in advance.
  Benchmark& own_threads(int count);
  /// Run before and after each call, once however many threads there are.
  Benchmark& setup(std::function<void(State&)> function);
  Benchmark& teardown(std::function<void(State&)> function);

  /// Fix the batch by count, or give it a least duration. Otherwise it is calibrated.
  Benchmark& iterations(std::uint64_t count);
  Benchmark& min_time(double seconds);
  Benchmark& rounds(int count);
  Benchmark& checksum_iterations(std::uint64_t count);
  /// The time is what the function gives to `State::add_manual_time`.
  Benchmark& manual_time();
  /// "ns", "us", "ms" or "s" for tables. Otherwise the figures choose.
  Benchmark& unit(const std::string& unit);

  /// Warn where this is not clearly slower than `name`: the engine has removed the difference.
  Benchmark& costs_more_than(const std::string& name);
  /// This is meant to cost no more than the loop, so that is no cause for a warning.
  Benchmark& loop_only();

  [[nodiscard]] const Definition& definition() const { return definition_; }

 private:
  friend Definition& definition_to_change(Benchmark& benchmark) { return benchmark.definition_; }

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
