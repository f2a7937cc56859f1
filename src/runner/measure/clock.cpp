#include "runner/measure/clock.h"

#include <algorithm>
#include <limits>

namespace twintick::measure {
namespace {

/// At 30 ns a read this outlasts 100 ms, the coarsest step that a browser's privacy mode has.
constexpr std::uint64_t max_reads_without_advance = 5'000'000;
constexpr double span_ns = 200'000;
constexpr int min_advances = 2;
constexpr int spans = 3;

struct Advance {
  Ticks to = 0;
  std::uint64_t reads = 0;
};

std::optional<Advance> await_advance(Clock& clock, Ticks from) {
  for (std::uint64_t reads = 1; reads <= max_reads_without_advance; ++reads) {
    const Ticks now = clock.now();
    if (now != from) {
      return now > from ? std::optional(Advance{now, reads}) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// Reads from one edge of the clock to a later one, so that even a coarse clock counts exactly.
std::optional<ClockTraits> examine_span(Clock& clock) {
  const auto first = await_advance(clock, clock.now());
  if (!first) {
    return std::nullopt;
  }
  Ticks last = first->to;
  Ticks step = std::numeric_limits<Ticks>::max();
  std::uint64_t reads = 0;
  for (int advances = 0; advances < min_advances || clock.to_ns(last - first->to) < span_ns;
       ++advances) {
    const auto next = await_advance(clock, last);
    if (!next) {
      return std::nullopt;
    }
    step = std::min(step, next->to - last);
    reads += next->reads;
    last = next->to;
  }
  return ClockTraits{clock.to_ns(step), clock.to_ns(last - first->to) / static_cast<double>(reads)};
}

}  // namespace

bool advances(Clock& clock) {
  return await_advance(clock, clock.now()).has_value();
}

std::optional<ClockTraits> examine(Clock& clock) {
  std::optional<ClockTraits> best = examine_span(clock);
  for (int span = 1; best && span < spans; ++span) {
    const auto next = examine_span(clock);
    if (!next) {
      return std::nullopt;
    }
    best->step_ns = std::min(best->step_ns, next->step_ns);
    best->read_ns = std::min(best->read_ns, next->read_ns);
  }
  return best;
}

}  // namespace twintick::measure
