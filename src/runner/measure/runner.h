#pragma once

#include <optional>

#include "model/plan.h"
#include "model/protocol/messages.h"
#include "runner/api/registry.h"
#include "runner/measure/batch_size.h"
#include "runner/measure/call.h"
#include "runner/measure/count_probe.h"
#include "runner/measure/tally.h"
#include "runner/measure/warm_up.h"

namespace twintick::measure {

enum class Step { More, Waiting, Done };

/// Who decides when the samples are enough.
enum class Mode {
  Alone,   ///< The runner: this is all that the benchmark gets.
  Driven,  ///< The driver, which has more rounds to come.
};

/// Measures one benchmark, one call per step: calibration and warm-up, samples, checksum.
class Runner {
 public:
  enum class Phase { WarmUp, Probe, Sampling, Checksum, Done };

  Runner(const api::Row& row, const model::Procedure& procedure, Mode mode, Machine& machine,
         double clock_step_ns);

  Step step();

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] std::uint32_t samples_taken() const { return samples_taken_; }
  /// Makes the next sample at least this large, unless its size is fixed.
  void suggest_iterations(std::optional<std::uint64_t> iterations) { suggested_ = iterations; }
  /// Moves on to the checksum, with this count unless the benchmark has its own.
  void end_sampling(std::optional<std::uint64_t> checksum_iterations);

  /// The findings so far. Each warm-up call and sample is in one reply only.
  protocol::Reply take_reply();

 private:
  [[nodiscard]] Orders next_orders() const;
  void abandon(model::Status status, const std::string& message);
  void record(const CallResult& result);
  void record_warm_up(const CallResult& result);
  void record_probe(const CallResult& result);
  void record_sample(const CallResult& result);
  void record_checksum(const CallResult& result, std::uint64_t iterations);
  void begin_sampling();

  const Definition& definition_;
  std::vector<std::int64_t> params_;
  model::Procedure procedure_;
  Mode mode_;
  Machine& machine_;

  Phase phase_ = Phase::WarmUp;
  BatchSize batch_size_;
  WarmUp warm_up_;
  std::optional<CountProbe> probe_;
  std::optional<Call> call_;
  std::optional<std::uint64_t> suggested_;
  Stopwatch::Instruments instruments_;
  Tally tally_;
  bool used_other_threads_;
  bool has_checksum_ = false;
  std::uint32_t samples_taken_ = 0;
  protocol::Reply reply_;
};

}  // namespace twintick::measure
