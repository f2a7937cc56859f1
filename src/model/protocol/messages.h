#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/plan.h"
#include "model/results.h"

// What a measuring process and its driver say to each other. The process says `Hello` once, then
// answers each `Request` with one `Reply`. Between processes each is one line of JSON.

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
};

struct Hello {
  model::Environment environment;
  std::vector<Listed> benchmarks;
  std::vector<std::string> notes;
};

enum class Operation {
  Prepare,  ///< Calibrate and warm up.
  Sample,   ///< Take one sample of the prepared benchmark.
  Finish,   ///< Take its checksum.
  Measure,  ///< All three, from the main loop. Repeat it until the reply says `done`.
};

struct Request {
  Operation operation = Operation::Measure;
  std::string benchmark;
  model::Procedure procedure;
  /// For `Sample` and `Finish`: a count that several targets have to share.
  std::optional<std::uint64_t> iterations;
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
  std::uint32_t samples = 0;
  std::uint64_t checksum_iterations = 0;
  std::vector<std::string> notes;
};

}  // namespace twintick::protocol
