#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/bisection_ending.h"
#include "model/policy.h"
#include "model/profile.h"
#include "model/provenance.h"
#include "model/skip_reason.h"

// Everything that a run found. Reports derive from this alone.

namespace twintick::model {

inline constexpr int format_version = 1;

/// One timed batch.
struct Sample {
  std::uint64_t iterations = 0;
  double elapsed_ns = 0;
  std::optional<double> cpu_ns;
  /// Times the clock was paused; each adds a read of the clock to `elapsed_ns`.
  std::uint64_t pauses = 0;
  /// The browser tab was hidden.
  bool hidden = false;

  [[nodiscard]] double ns_per_iteration() const {
    return elapsed_ns / static_cast<double>(iterations);
  }
  bool operator==(const Sample&) const = default;
};

enum class CounterKind {
  Plain,         ///< `value` is the figure.
  PerIteration,  ///< `value` is the figure, per iteration.
  Rate,          ///< `value` is per iteration; the figure is that over the time, per second.
  InverseRate,   ///< `value` is per iteration; the figure is the time over that, in seconds.
};

/// A counter's mean over the samples of one round.
struct Counter {
  std::string name;
  /// The id of the instrument that took it; empty for the benchmark's own.
  std::string instrument;
  /// Unscaled, such as "cycles"; may be empty.
  std::string unit;
  CounterKind kind = CounterKind::Plain;
  /// Finite, or absent.
  std::optional<double> value;
  /// Cause and remedy, when absent.
  std::string reason;

  bool operator==(const Counter&) const = default;
};

/// How a round's figure stands to that of one long call, where the two could not be made to agree.
enum class Bias { None, Low, High };

/// How `figure` errs, if it is off from `truth` by more than `factor`.
constexpr Bias bias_of(double figure, double truth, double factor) {
  if (figure > factor * truth) {
    return Bias::High;
  }
  return truth > factor * figure ? Bias::Low : Bias::None;
}

/// Whether a round's samples cover a stretch that holds its due share of rare work. Its time is
/// then their total over their iterations, and otherwise their median.
enum class Spanned {
  No,
  ForOthers,  ///< Only another column is known to have such work, and the two are measured alike.
  ForItself,
};

/// What one fresh process measured of one benchmark.
struct Round {
  /// From 0. Sample i of round r is paired with sample i of round r on a paired target.
  std::uint32_t index = 0;
  double clock_step_ns = 0;
  /// The timed batches that are not samples. The first is the cold one.
  std::vector<Sample> warmup;
  std::vector<Sample> samples;
  /// False if warm-up hit its cap while the time still moved.
  bool settled = true;
  /// The time per iteration changed with the size of the batch.
  bool count_dependent = false;
  Bias bias = Bias::None;
  /// The samples are slices of one call, not a call each.
  bool sliced = false;
  Spanned spanned = Spanned::No;
  /// How many iterations apart its own rare work comes, if that is regular.
  std::optional<double> period;
  /// The function was called only once, so an engine had no time to optimise it.
  bool once = false;
  /// Untimed batches before each sample, which undid the turns of the other columns.
  std::uint32_t lead_in = 0;
  /// In lock-step, the samples were taken in a row, with no turns of other columns in between.
  bool one_turn = false;
  /// The least that the first iteration of a call took; or what that of the first call took, if
  /// cold code cannot account for it.
  std::optional<double> first_iteration_ns;
  /// Of a benchmark in JavaScript: the call that came before all of `warmup`.
  std::optional<double> first_call_ns;
  /// A benchmark of the same family ran earlier in this process, so the first calls were not cold.
  bool warm_start = false;
  /// The benchmark supplied the times, so the clock's limits do not apply to them.
  bool manual_time = false;
  std::optional<std::uint32_t> pinned_cpu;
  /// 16 hex digits, or empty. Comparable only between equal `checksum_iterations`.
  std::string checksum;
  std::uint64_t checksum_iterations = 0;
  /// If present, the checksum is the bits of a double, and two may differ by this share of the
  /// larger.
  std::optional<double> checksum_tolerance;
  std::optional<double> bytes_per_iteration;
  std::optional<double> items_per_iteration;
  std::vector<Counter> counters;
  /// N for `Benchmark::curve`, and the value there of a curve that is the benchmark's own.
  std::optional<double> problem_size;
  std::optional<double> own_curve;
  /// The most that the process has held: natively resident, under wasm the top of its heap.
  std::optional<std::uint64_t> peak_memory_bytes;

  bool operator==(const Round&) const = default;
};

/// What untimed calls asked of the allocator, per iteration.
struct Allocations {
  /// What each figure is a mean over.
  std::uint64_t iterations = 0;
  /// An entry for each repeat.
  std::vector<double> counts;
  std::vector<double> bytes;
  /// Why there are none.
  std::string reason;

  bool operator==(const Allocations&) const = default;
};

enum class Status { Ok, Skipped, Error };

/// One benchmark on one target. A pair that an interrupted run never reached has none.
struct Measurement {
  std::string benchmark;
  std::string target;
  Status status = Status::Ok;
  /// The reason for a skip or an error.
  std::string message;
  std::string label;
  bool optimised = true;
  /// Each has at least one sample. An error may follow good rounds; they are kept, not reported.
  std::vector<Round> rounds;
  /// Only for a skip.
  std::optional<SkipReason> skip_reason;
  /// What the benchmark looked for and the target could not give it. "*" stands for any.
  std::vector<std::string> missing_files;
  std::vector<std::string> missing_variables;
  /// Only with `--allocations`.
  std::optional<Allocations> allocations;
  /// What ran it, as a position in its target's `modules`.
  std::optional<std::uint32_t> module = {};
  /// With `--relative-to`: the benchmark that took turns with this one, and its rounds of that.
  std::string reference = {};
  std::vector<Round> reference_rounds = {};
  /// Only from `twintick explain`.
  std::optional<Profile> profile = {};
  /// Of a program on an engine: its time in a fresh instance, over that in optimised code.
  std::optional<double> over_optimised = {};

  bool operator==(const Measurement&) const = default;
};

/// How a runner takes samples.
enum class Sampling {
  Calls,   ///< A call each, one to a turn: the runners before version 0.2.0.
  Slices,  ///< Slices of one call where it can, in turns as the driver lays them out.
};

/// Text is empty, and a number absent, where it is not known.
struct Environment {
  /// "native", "Node.js", "Chromium", ...
  std::string engine;
  std::string engine_version;
  std::string engine_flags;
  std::string compiler;
  std::string standard_library;
  std::string flags;
  Sampling sampling = Sampling::Calls;
  std::string clock;
  std::optional<double> clock_step_ns;
  std::optional<double> clock_read_ns;
  /// The fastest time of an iteration that holds only a barrier.
  std::optional<double> empty_loop_ns;
  std::string os;
  std::string cpu;
  std::optional<std::uint32_t> cores;
  /// The share of all cores, 0 to 1, that other programs used.
  std::optional<double> other_load;

  bool operator==(const Environment&) const = default;
};

/// What a build has found out about a module. core/figures knows the names.
struct BuildFigure {
  std::string name;
  double value = 0;

  bool operator==(const BuildFigure&) const = default;
};

/// A wasm module or a native program that a target ran.
struct Module {
  std::string suite;
  std::string variant;
  /// Of its file; 0 if that is not known.
  std::uint64_t bytes = 0;
  /// Loading, compiling and initialising it; one entry per launch.
  std::vector<double> startup_ns;
  std::string link_flags = {};
  std::vector<BuildFigure> figures = {};

  bool operator==(const Module&) const = default;
};

struct Target {
  /// Unique within the results.
  std::string name;
  /// Targets with the same text here, if not empty, were sampled in lock-step.
  std::string pairing;
  Environment environment;
  std::vector<Module> modules;
  std::optional<Provenance> provenance;
  /// Where runs have been joined: the name and the date of this target's own.
  std::string run;
  std::string created;
  /// With `--build`: its label, and the name that this column would have without it.
  std::string build = {};
  std::string runs_on = {};

  bool operator==(const Target&) const = default;
};

/// What one iteration of a threaded row is in reports. Samples always count those of all threads.
enum class ThreadRule {
  Unstated,    ///< twintick's own, which is the same as the next.
  AllThreads,  ///< Google Benchmark's before 1.9: any thread's iteration.
  PerThread,   ///< Its rule since then: one iteration on every thread.
};

/// What times are fitted to, over `Round::problem_size`. In the order of `benchmark::BigO`.
enum class Curve { None, Constant, Linear, Square, Cube, Log, LinearLog, Best, Own };

/// What a row's time is of.
enum class RowKind {
  Loop,     ///< An iteration of a benchmark's loop.
  Program,  ///< One invocation of a program, from entering `main` to leaving it.
  Printed,  ///< Whatever a program has timed by itself, and printed.
  Script,   ///< A call of a benchmark in JavaScript.
  Startup,  ///< The loading of a module by a script.
  Phase,    ///< A part of the start-up that is listed before it.
};

constexpr bool is_of_start_up(RowKind kind) {
  return kind == RowKind::Startup || kind == RowKind::Phase;
}

constexpr bool is_of_program(RowKind kind) {
  return kind == RowKind::Program || kind == RowKind::Printed;
}

struct Benchmark {
  /// Unique within the results.
  std::string name;
  /// "ns", "us", "ms", "s", or empty to let the figures choose.
  std::string unit;
  /// The name of a benchmark that this one should clearly exceed, or empty.
  std::string costs_more_than;
  /// It is meant to cost no more than the loop.
  bool loop_only = false;
  /// The threads that call its function at once.
  std::uint32_t threads = 1;
  /// The first that listed it; empty if that is not known.
  std::string suite;
  ThreadRule thread_rule = ThreadRule::Unstated;
  /// The rows of one `family` are fitted together. That is their name without its arguments.
  Curve curve = Curve::None;
  std::string family;
  RowKind kind = RowKind::Loop;

  bool operator==(const Benchmark&) const = default;
};

/// The two sides of a comparison on one target, as names in `Results::targets`.
struct Sides {
  std::string target;
  std::string old_side;
  std::string new_side;

  bool operator==(const Sides&) const = default;
};

/// Present in the results of a live `twintick compare`.
struct Comparison {
  /// 0.05 for 5%.
  double margin = 0.05;
  /// Rounds with a lower index screened; the others confirm suspects.
  std::uint32_t screening_rounds = 0;
  std::vector<Sides> sides;
  Policy policy;
  /// Of the tests in rows that were cut away, which still count in the correction for testing many.
  std::vector<double> other_p_values;
  /// Only from `twintick bisect`, whose ending this comparison shows.
  std::optional<BisectionEnding> bisection = {};
  /// How often the confirming rounds of a close pair may have been looked at, to end them early.
  std::uint32_t looks = 1;

  bool operator==(const Comparison&) const = default;
};

/// Some of the parts into which `--shard` cuts a run.
struct Shards {
  /// From 1, ascending.
  std::vector<std::uint32_t> numbers;
  std::uint32_t count = 1;
  /// The benchmarks of all the parts, in order. A plan has none.
  std::vector<std::string> selection = {};

  bool operator==(const Shards&) const = default;
};

struct Results {
  /// "twintick 0.3.0".
  std::string generator;
  /// ISO 8601, UTC.
  std::string created;
  /// The name of the target that ratios divide by.
  std::string baseline;
  bool interrupted = false;
  std::vector<std::string> notes;
  std::vector<Target> targets;
  std::vector<Benchmark> benchmarks;
  std::vector<Measurement> measurements;
  std::optional<Comparison> comparison;
  /// If not empty, ratios divide by this benchmark in the same column.
  std::string relative_to = {};
  /// Absent if these are of a whole run.
  std::optional<Shards> shards = {};

  bool operator==(const Results&) const = default;
};

}  // namespace twintick::model
