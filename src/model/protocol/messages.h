#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/plan.h"
#include "model/results.h"

// What a measuring process and its driver say to each other. The process says `Hello` once, then
// answers each `Request` with one `Reply`. Between processes each is one line of JSON.
//
// A `main` written for Google Benchmark may run benchmarks several times, and each time is a pass.
// `Hello` comes from the first. A request for a later one lets `main` go on until it is there.
//
// A program that is timed as a whole says `Hello` before `main`. `Measure` then runs that, once.

namespace twintick::protocol {

/// The hidden benchmark of every suite whose loop holds only a barrier.
inline constexpr const char* empty_loop = "twintick/empty_loop";

struct Listed {
  model::Benchmark benchmark;
  bool sweep = false;
  bool hidden = false;
  bool optimised = true;
  std::string variant = "plain";
  /// Threads that it uses beside the calling one.
  std::uint32_t extra_threads = 0;
  std::optional<std::uint32_t> rounds;
  /// If not empty, why it is to be skipped, whatever the variant.
  std::string skip = {};
  /// The least that the samples of all its rounds add up to.
  std::optional<double> min_seconds = {};
  std::uint32_t pass = 0;
  /// The source file, without folders, of a benchmark that may share its name with others.
  std::string file = {};
  /// Not sent. The session keeps here what a request calls it, since it may rename the row.
  std::string own_name;
  std::uint32_t namesake = 0;
  /// Nor are these: the row of `--program` that it comes from, and what that has taken to invoke.
  std::string program_row = {};
  double invocation_seconds = 0;
};

struct Hello {
  model::Environment environment;
  std::vector<Listed> benchmarks;
  std::vector<std::string> notes;
  /// As in a round, before any benchmark.
  std::optional<std::uint64_t> peak_memory_bytes;
  /// From a native program. A module's host measures it.
  std::optional<double> startup_ns = {};
  bool may_have_passes = false;
};

enum class Operation {
  Prepare,  ///< Calibrate and warm up.
  Sample,   ///< Take a turn with the prepared benchmark.
  Finish,   ///< Take its checksum.
  Measure,  ///< All three, from the main loop. Repeat it until the reply says `done`.
  List,     ///< The benchmarks of a later pass. If there is none, the process ends.
};

/// What a process does in one turn, in batches.
struct Turn {
  /// Untimed, before the samples.
  std::uint32_t lead_in = 0;
  std::uint32_t samples = 1;
  /// What later turns will take of the same call, whose count has to be fixed when it starts.
  std::uint32_t batches_ahead = 0;
  /// The samples only show what turns do to the figure, and count as warm-up.
  bool rehearsal = false;
  /// At least this many iterations settle the call, so that columns time the same part of it.
  std::uint64_t settling = 0;
};

struct Request {
  Operation operation = Operation::Measure;
  std::string benchmark;
  model::Procedure procedure;
  /// For `Sample` and `Finish`: a count that several targets have to share.
  std::optional<std::uint64_t> iterations;
  Turn turn;
  /// For `Prepare`: take the turn too, before replying. Even the wait for a request can cost a
  /// working set its place in the last-level cache.
  bool turn_at_once = false;
  std::uint32_t pass = 0;
  /// How many benchmarks of that name the pass lists before this one.
  std::uint32_t namesake = 0;
};

struct Reply {
  model::Status status = model::Status::Ok;
  std::string message;
  std::string label;
  bool done = false;
  /// The round so far, with only the warm-up calls and samples that no earlier reply held.
  model::Round round;
  /// After warm-up: what this process would choose by itself.
  std::uint64_t iterations = 0;
  std::uint64_t settling = 0;
  std::uint32_t samples = 0;
  std::uint64_t checksum_iterations = 0;
  /// How long such a batch keeps the process busy.
  double batch_ns = 0;
  /// It has threads of its own, which would work on while its call waits for a turn.
  bool works_between_turns = false;
  /// Its calls can have no other count.
  bool count_is_fixed = false;
  model::Calibration calibration;
  std::vector<std::string> notes;
  /// For `List`.
  std::vector<Listed> benchmarks = {};
};

}  // namespace twintick::protocol
