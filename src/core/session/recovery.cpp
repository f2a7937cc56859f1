#include "core/session/recovery.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/analysis/order.h"

namespace twintick::session {
namespace {

/// A batch this long outlasts the filling of any cache.
constexpr double max_batch_ns = 100e6;
/// A lead-in has to be over within the first half of such a turn.
constexpr double rehearsed_turn_ns = 10e6;
/// Batches of a fixed count can be far shorter than the millisecond of calibrated ones.
constexpr double max_batches_per_turn = 100;

/// For a turn's start against its own end, which met the machine in the same state.
constexpr double lead_in_tolerance = 1.04;
/// For its end against the samples without turns, which may not have.
constexpr double level_tolerance = 1.1;
/// More than a busy neighbour on the same core accounts for. A turn that ends this much slower has
/// lost its working set; one that starts this much faster has had work done for it while it waited.
constexpr double beyond_noise = 2.5;
/// A change in the machine's speed can fail or pass one rehearsal, so each pass undoes one failure.
constexpr int failures_to_give_up = 3;

double level_of(const std::vector<double>& times) {
  return analysis::median({times.begin() + std::ssize(times) / 2, times.end()});
}

}  // namespace

void Recovery::begin(double batch_ns, bool rehearse) {
  const double batches = std::ceil(rehearsed_turn_ns / std::max(batch_ns, 1.0));
  batches_per_turn_ = static_cast<std::uint32_t>(std::clamp(batches, 3.0, max_batches_per_turn));
  if (rehearse) {
    state_ = batch_ns >= max_batch_ns ? State::Recovers : State::InDoubt;
  } else {
    state_ = State::OneTurn;
  }
}

// The first turn only starts the call, whose set-up may fill the caches.
std::uint32_t Recovery::batches_of_turn(std::uint32_t index) const {
  return index > 0 && in_doubt() ? batches_per_turn_ : 1;
}

protocol::Turn Recovery::rehearsal_turn(std::uint32_t index) const {
  protocol::Turn turn{.samples = batches_of_turn(index), .rehearsal = true};
  for (std::uint32_t later = index + 1; later < turns_per_rehearsal; ++later) {
    turn.batches_ahead += batches_of_turn(later);
  }
  return turn;
}

void Recovery::observe(std::vector<double> times, double alone_ns) {
  if (!in_doubt() || times.size() != batches_of_turn(static_cast<std::uint32_t>(turns_.size()))) {
    return;
  }
  turns_.push_back(std::move(times));
  if (turns_.size() == turns_per_rehearsal) {
    conclude(alone_ns);
    turns_.clear();
  }
}

void Recovery::conclude(double alone_ns) {
  const auto turns = std::span<const std::vector<double>>(turns_).subspan(1);
  const auto still_slow_at = [&](std::size_t index) {
    const auto slow = [&](const auto& times) {
      return times[index] > lead_in_tolerance * level_of(times);
    };
    return 2 * std::ranges::count_if(turns, slow) > std::ssize(turns);
  };
  lead_in_ = 0;
  while (lead_in_ < batches_per_turn_ / 2 && still_slow_at(lead_in_)) {
    ++lead_in_;
  }

  // Noise only adds time, so one turn that reaches the figure shows that turns allow it.
  const bool passed = std::ranges::any_of(turns, [&](const auto& times) {
    return level_of(times) <= level_tolerance * alone_ns &&
           beyond_noise * times.front() >= alone_ns;
  });
  const bool lost = std::ranges::any_of(
      turns, [&](const auto& times) { return level_of(times) > beyond_noise * alone_ns; });
  ++(passed ? passes_ : failures_);
  if (lost || failures_ - passes_ >= failures_to_give_up) {
    state_ = State::OneTurn;
  } else if (passes_ >= failures_) {
    state_ = State::Recovers;
  }
}

bool Recovery::vouches_for(double round_ns, double long_ns) {
  if (long_ns <= 0 || round_ns <= beyond_noise * long_ns) {
    return true;
  }
  state_ = State::OneTurn;
  return false;
}

}  // namespace twintick::session
