#pragma once

#include <functional>
#include <optional>

#include "model/plan.h"
#include "model/protocol/messages.h"
#include "runner/api/registry.h"
#include "runner/measure/calibrator.h"
#include "runner/measure/call.h"
#include "runner/measure/sampler.h"
#include "runner/measure/tally.h"

namespace twintick::measure {

enum class Step { More, Waiting, Done };

/// Measures one benchmark, one call per step: calibration and warm-up, samples, checksum.
class Runner final : Slicer {
 public:
  enum class Phase { Calibration, Sampling, Checksum, Done };

  /// `await_turn` is called inside a sliced call, and returns after `take_turn` or `end_sampling`.
  /// Without it the runner is alone, and gives itself its turns.
  Runner(const api::Row& row, const model::Procedure& procedure, Machine& machine,
         double clock_step_ns, std::function<void()> await_turn);

  Step step();

  [[nodiscard]] Phase phase() const { return phase_; }
  /// Batches are at least `iterations` large, unless their size is fixed.
  void take_turn(const protocol::Turn& turn, std::optional<std::uint64_t> iterations);
  [[nodiscard]] bool turn_over() const { return sampler_.turn_over(); }
  /// Moves on to the checksum, with this count unless the benchmark has its own.
  void end_sampling(std::optional<std::uint64_t> checksum_iterations);

  /// The findings so far. Each batch is in one reply only.
  protocol::Reply take_reply();

 private:
  // V8 inlines these into the benchmark's function, on the guess that a virtual call keeps its
  // target, and falls back to baseline code for the rest of the call if it does not. So every call
  // of every phase has this one slicer.
  void take(const Timing& slice) override;
  std::uint64_t next_count(std::uint64_t left) override;

  void call();
  void abandon(model::Status status, const std::string& message);
  void record(const CallResult& result);
  void record_trial(const Trial& trial);
  void record_sampling_call(const CallResult& result);
  void record_batch(Purpose purpose, const Timing& batch);
  void record_checksum(const CallResult& result, std::uint64_t iterations);
  void pin();
  void begin_sampling();
  [[nodiscard]] bool count_is_fixed() const {
    return procedure_.iterations || definition_.iterations;
  }
  [[nodiscard]] Layout layout() const;
  [[nodiscard]] protocol::Turn own_turn() const;

  const Definition& definition_;
  std::vector<std::int64_t> params_;
  model::Procedure procedure_;
  bool alone_;
  Machine& machine_;

  Phase phase_ = Phase::Calibration;
  /// Absent where the only calls are the samples.
  std::optional<Calibrator> calibrator_;
  std::optional<TrialSlicer> trial_slicer_;
  Sampler sampler_;
  std::optional<Call> call_;
  /// What `call_` was made for. Sampling may have ended since.
  Phase call_phase_ = Phase::Calibration;
  std::uint64_t least_batch_ = 1;
  Instruments instruments_;
  Tally tally_;
  bool used_other_threads_;
  bool has_checksum_ = false;
  std::uint32_t samples_taken_ = 0;
  /// In a probe, as the latest batch began.
  std::optional<double> busy_ns_;
  protocol::Reply reply_;
};

}  // namespace twintick::measure
