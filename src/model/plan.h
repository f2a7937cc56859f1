#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/results.h"

namespace twintick::model {

/// How the wasm main loop turns.
enum class Pace { Immediate, Frame };

/// What the first round found out about a benchmark, so that later rounds need not.
struct Calibration {
  /// The count of the first call: small, unless each call is too dear to work up from there.
  std::uint64_t first_call = 2;
  /// The least count of a batch, where shorter calls did not agree with a long one.
  std::uint64_t least_batch = 1;
  /// Iterations at the start of a sliced call that do not yet cost what the rest do.
  std::uint64_t settling = 1;
  /// The time per iteration of warm, short calls, and of a long call after its settling.
  double short_ns = 0;
  double long_ns = 0;
  /// How long short calls had run when they reached that speed.
  double warm_after_ns = 0;
  Bias bias = Bias::None;
  bool count_dependent = false;
  /// It used no other threads, so it can be pinned before its data is in one processor's caches.
  bool one_thread = false;
};

/// A stretch of one call that holds its due share of rare work.
struct Span {
  /// The least that the call runs before it.
  std::uint64_t settling = 0;
  std::uint64_t iterations = 1;
  /// If not 0, no slice is larger, so that heavy iterations stand out from their neighbours.
  std::uint64_t largest_batch = 0;
};

/// How to measure one benchmark in one process. What is absent is calibrated.
struct Procedure {
  std::optional<std::uint64_t> iterations;
  std::optional<std::uint32_t> samples;
  /// Only in a plan: `Listed::min_seconds`, for the rows that have none.
  std::optional<double> min_seconds;
  /// Only the samples: no warm-up and no extra call. The checksum is that of the last sample.
  /// Needs `iterations` and `samples`.
  bool raw = false;
  bool counters = false;
  Pace pace = Pace::Immediate;
  /// If not empty, replaces the benchmark's parameters.
  std::vector<std::int64_t> params;
  /// Threads that the benchmark starts, when `params` decide that.
  std::uint32_t own_threads = 0;
  /// The processor for single-threaded benchmarks, where a process can pin itself.
  std::optional<std::uint32_t> pin_cpu;
  /// The best time per iteration of an earlier round, which warm-up waits for.
  std::optional<double> expected_ns;
  std::optional<Calibration> calibration;
  /// A first look: less patience with warm-up, and fewer samples.
  bool quick = false;
  /// In a plan, that they are wanted. In a request, that its call counts them, and so has no time.
  bool allocations = false;
  /// The same for a profile of the timed loop.
  bool profile = false;
  /// Small blocks that a process allocates first and keeps, which moves all that come after them.
  std::uint32_t heap_padding = 0;
  /// The samples only look for rare work, so the CPU time of an engine's whole process will do.
  bool probe = false;
  /// In place of `samples`: as many as cover this. If `raw`, they are slices of `iterations`.
  std::optional<Span> span;
};

/// What to measure.
struct Plan {
  /// Exact names, hidden benchmarks included. If not empty, `filter` and `all` do not apply.
  std::vector<std::string> names;
  /// A regular expression; with a leading '-' and `negatable`, the names that do not match.
  std::optional<std::string> filter;
  bool negatable = false;
  bool all = false;
  /// Only find the names.
  bool list = false;
  /// For a suite's own `main`.
  std::vector<std::string> arguments;
  Procedure procedure;
  /// Overrides what benchmarks ask for.
  std::optional<std::uint32_t> rounds;
  /// For one benchmark on one target in one round. Absent: no limit.
  std::optional<double> timeout_seconds;
  /// How long the calls are that look for a benchmark's rare work. Absent: they share half a
  /// second.
  std::optional<double> long_call_seconds;
  /// What one process may allocate. Absent: its share of what is free.
  std::optional<std::uint32_t> memory_mib;
  /// Empty: `native`, or else the first target.
  std::string baseline;
  double margin = 0.05;
  PolicyRequest policy;
  /// Replaces that of the bundle.
  std::string label;
  /// If not empty, each benchmark takes turns with this one, or with its row of the same
  /// parameters.
  std::string relative_to;
  /// Profiles keep the code of their hottest functions.
  bool disassemble = false;
  /// Only these parts of what is selected.
  std::optional<Shards> shards;
};

}  // namespace twintick::model
