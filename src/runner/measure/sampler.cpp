#include "runner/measure/sampler.h"

#include <algorithm>

#include "model/limits.h"

namespace twintick::measure {
namespace {

/// Many samples take several calls, since a function may index by its count with an `int`.
constexpr double max_ahead_ns = 400e6;
constexpr double min_batches_ahead = 32;

std::uint64_t in_lumps(std::uint64_t iterations, std::uint64_t lump) {
  return (iterations + lump - 1) / lump * lump;
}

std::uint32_t batches_in(std::uint64_t iterations, std::uint64_t batch, std::uint32_t most) {
  return static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>((iterations + batch / 2) / batch, 1, most));
}

}  // namespace

Layout covering(const model::Span& span, Layout layout, bool batch_is_fixed) {
  const std::uint64_t usual = layout.batch;
  if (!batch_is_fixed) {
    const std::uint64_t wanted =
        span.largest_batch > 0 ? std::min(usual, span.largest_batch) : usual;
    const std::uint32_t parts =
        layout.sliced ? batches_in(span.iterations, wanted, model::max_samples) : 1;
    layout.batch = in_lumps(std::max<std::uint64_t>(span.iterations / parts, 1), layout.lump);
  }
  layout.batch_ns += layout.iteration_ns * (static_cast<double>(layout.batch) -
                                            static_cast<double>(std::max(usual, layout.lump)));
  layout.settling = std::max(layout.settling, span.settling);
  layout.samples_in_span = batches_in(
      span.iterations, layout.batch, layout.sliced ? model::max_samples : model::max_calls_in_span);
  return layout;
}

void Sampler::begin_turn(const protocol::Turn& turn, const Layout& layout) {
  turn_ = turn;
  batch_ = in_lumps(layout.batch, layout.lump);
}

std::uint64_t Sampler::begin_call(const Layout& layout) {
  batch_ = in_lumps(layout.batch, layout.lump);
  took_batch_ = false;
  waited_ = false;
  if (!layout.sliced) {
    return batch_;
  }
  settling_left_ = in_lumps(std::max(layout.settling, turn_.settling), layout.lump);
  const double most_ahead =
      std::max(min_batches_ahead, max_ahead_ns / std::max(layout.batch_ns, 1.0));
  const auto ahead = static_cast<std::uint64_t>(
      std::min<double>(turn_.batches_ahead, std::max<double>(most_ahead, layout.samples_in_span)));
  return settling_left_ + batch_ * (ahead + turn_.lead_in + turn_.samples);
}

// A loop that runs in lumps of its own choosing can use up a call's count before the first batch.
void Sampler::end_call(const Timing& whole) {
  if (!took_batch_) {
    purpose_ = next_in_turn();
    take(whole);
  }
}

Purpose Sampler::next_in_turn() const {
  if (turn_.lead_in > 0) {
    return Purpose::LeadIn;
  }
  return turn_.rehearsal ? Purpose::Rehearsal : Purpose::Sample;
}

std::uint64_t Sampler::next_count(std::uint64_t left) {
  if (settling_left_ > 0) {
    purpose_ = Purpose::Settling;
    return std::min(settling_left_, batch_);
  }
  if (turn_over() && turn_.batches_ahead > 0) {
    waited_ = true;
    listener_.await_turn();
  }
  // The function was promised its count, so what no turn needs still has to run.
  purpose_ = turn_over() ? Purpose::Remainder : next_in_turn();
  return purpose_ == Purpose::Remainder ? left : batch_;
}

void Sampler::take(const Timing& batch) {
  took_batch_ = took_batch_ || purpose_ != Purpose::Settling;
  if (purpose_ == Purpose::Settling) {
    settling_left_ -= std::min(settling_left_, batch.completed);
  } else if (purpose_ == Purpose::LeadIn) {
    --turn_.lead_in;
  } else if (purpose_ != Purpose::Remainder) {
    --turn_.samples;
  }
  listener_.on_batch(purpose_, batch);
}

}  // namespace twintick::measure
