#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "model/plan.h"
#include "runner/measure/batch_size.h"
#include "runner/measure/call_length.h"
#include "runner/measure/settling.h"
#include "runner/measure/warm_up.h"

namespace twintick::measure {

/// How a benchmark is to be sampled in this process.
struct Layout {
  /// Samples are slices of one call. Otherwise each is a call.
  bool sliced = false;
  /// The count of a batch. It is a multiple of `lump`, the least that the loop can run.
  std::uint64_t batch = 1;
  std::uint64_t lump = 1;
  /// The untimed start of a sliced call.
  std::uint64_t settling = 0;
  /// With its pauses.
  double iteration_ns = 0;
  /// What each call costs beside its batches.
  double overhead_ns = 0;
  /// How long a batch keeps the process busy.
  double batch_ns = 0;
  /// If not 0, so many samples cover a span. Slices of one must not be spread over several calls.
  std::uint32_t samples_in_span = 0;
};

/// Chooses the calls that come before the samples. Short ones find the batch and warm the code up,
/// since engines swap in optimised code only on entry. In the first round, long ones then show
/// whether the short ones told the truth.
class Calibrator {
 public:
  /// `alone`: no other thread belongs to the benchmark.
  Calibrator(const Definition& definition, const model::Procedure& procedure, bool jit, bool alone,
             double clock_step_ns);

  [[nodiscard]] bool started() const { return cold_.has_value(); }
  [[nodiscard]] bool warm() const { return warm_; }
  [[nodiscard]] bool done() const { return warm_ && !next_long_call(); }

  /// The count of the next call, and its slices.
  [[nodiscard]] std::uint64_t iterations() const;
  [[nodiscard]] TrialSlicer slicer() const;
  void observe(const Trial& trial, std::span<const Timing> slices);
  /// A sample that is a whole call keeps the batch in step with the machine's speed.
  void observe_sample(const Trial& trial);

  /// These need `done`.
  [[nodiscard]] Layout layout() const;
  [[nodiscard]] const model::Calibration& calibration() const { return calibration_; }
  /// Fills in what the calls have shown.
  void write_to(model::Round& round) const;

 private:
  [[nodiscard]] std::optional<std::uint64_t> next_long_call() const;
  [[nodiscard]] bool sliced() const { return sliceable_ && !fixed_; }
  void observe_short_call(const Trial& trial);
  void end_warm_up();

  std::optional<std::uint64_t> fixed_;
  /// The count is the benchmark's own, so its function may know no other.
  bool own_count_;
  bool jit_;
  bool quick_;
  bool long_batches_;
  bool inherited_;
  model::Calibration calibration_;
  BatchSize batch_size_;
  WarmUp warm_up_;
  /// After warm-up in the first round: one of them, for slices or for whole calls.
  std::optional<Settling> settling_;
  std::optional<CallLength> call_length_;

  bool warm_ = false;
  bool sliceable_ = true;
  std::optional<Trial> cold_;
  std::optional<double> first_iteration_ns_;
};

}  // namespace twintick::measure
