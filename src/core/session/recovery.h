#pragma once

#include <cstdint>
#include <vector>

#include "model/protocol/messages.h"

namespace twintick::session {

/// The turns of other columns empty the caches, the TLB and the branch predictors, and some working
/// sets never get back in. So a column takes its samples in one turn, straight after its warm-up,
/// until a rehearsal has shown that a lead-in brings it back to that figure.
class Recovery {
 public:
  static constexpr std::uint32_t turns_per_rehearsal = 4;

  /// With the length of a batch. Without `rehearse`, samples are taken in one turn for good.
  void begin(double batch_ns, bool rehearse);

  [[nodiscard]] bool begun() const { return state_ != State::Unknown; }
  [[nodiscard]] bool recovers() const { return state_ == State::Recovers; }
  [[nodiscard]] bool in_doubt() const { return state_ == State::InDoubt; }
  /// Untimed batches at the start of each turn.
  [[nodiscard]] std::uint32_t lead_in() const { return lead_in_; }

  /// A column that is not in doubt takes part too, as it will in the turns of the others.
  [[nodiscard]] protocol::Turn rehearsal_turn(std::uint32_t index) const;
  /// The times per iteration of each turn, in order, and the figure without turns.
  void observe(std::vector<double> times, double alone_ns);
  /// With a round's figure and that of a long call. Far above that, the round has lost its working
  /// set, whatever the rehearsal showed: this is false, and the column keeps to one turn from now
  /// on.
  [[nodiscard]] bool vouches_for(double round_ns, double long_ns);

 private:
  enum class State { Unknown, InDoubt, Recovers, OneTurn };

  [[nodiscard]] std::uint32_t batches_of_turn(std::uint32_t index) const;
  void conclude(double alone_ns);

  State state_ = State::Unknown;
  std::uint32_t batches_per_turn_ = 1;
  std::vector<std::vector<double>> turns_;
  int passes_ = 0;
  int failures_ = 0;
  std::uint32_t lead_in_ = 0;
};

}  // namespace twintick::session
