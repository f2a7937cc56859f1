#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "model/protocol/messages.h"
#include "runner/measure/calibrator.h"
#include "runner/measure/call.h"

namespace twintick::measure {

/// What a batch is for.
enum class Purpose { Settling, LeadIn, Rehearsal, Sample, Remainder };

/// Fits the batches to the span: slices of about the usual size, or else one call.
Layout covering(const model::Span& span, Layout layout, bool batch_is_fixed);

/// Takes the batches of the turns that it is given, as slices of a call or as a call each.
class Sampler {
 public:
  struct Listener {
    std::function<void(Purpose, const Timing&)> on_batch;
    /// A turn is over, and the call is not. Returns after `begin_turn`, or when no turn will come.
    std::function<void()> await_turn;
  };

  explicit Sampler(Listener listener) : listener_(std::move(listener)) {}

  void begin_turn(const protocol::Turn& turn, const Layout& layout);
  [[nodiscard]] bool turn_over() const { return turn_.lead_in == 0 && turn_.samples == 0; }
  [[nodiscard]] bool rehearsing() const { return turn_.rehearsal; }
  /// Others took turns during the latest call.
  [[nodiscard]] bool waited() const { return waited_; }

  /// The count for a new call. Slices get one that lasts for the rest of the turns.
  std::uint64_t begin_call(const Layout& layout);

  /// A call that gave no batch as a slice is one itself.
  void end_call(const Timing& whole);

  void take(const Timing& batch);
  std::uint64_t next_count(std::uint64_t left);

 private:
  [[nodiscard]] Purpose next_in_turn() const;

  Listener listener_;
  /// What is left of it.
  protocol::Turn turn_{.samples = 0};
  std::uint64_t batch_ = 1;
  std::uint64_t settling_left_ = 0;
  bool took_batch_ = false;
  bool waited_ = false;
  Purpose purpose_ = Purpose::Remainder;
};

}  // namespace twintick::measure
