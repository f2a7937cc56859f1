// Of a benchmark in JavaScript, each of whose rounds starts in a fresh process.

#include <algorithm>

#include "core/figures/figure.h"

namespace twintick::figures {
namespace {

/// Wider than a noisy machine makes one batch differ from the next.
constexpr double near_steady = 1.25;

/// How long the benchmark had run when a batch first came near the speed of the round's samples.
double steady_after_ns(const model::Round& round, double first_call_ns) {
  model::Sample steady{.iterations = 0};
  for (const model::Sample& batch : round.samples) {
    steady.iterations += batch.iterations;
    steady.elapsed_ns += batch.elapsed_ns;
  }
  const double limit_ns = near_steady * steady.ns_per_iteration();
  if (first_call_ns <= limit_ns) {
    return 0;
  }
  double spent_ns = first_call_ns;
  for (const model::Sample& batch : round.warmup) {
    // A coarse clock shows a short batch as taking no time.
    if ((batch.elapsed_ns + round.clock_step_ns) / static_cast<double>(batch.iterations) <=
        limit_ns) {
      break;
    }
    spent_ns += batch.elapsed_ns;
  }
  return spent_ns;
}

template <bool until_steady>
std::vector<Reading> read_rounds(const Figure& /*figure*/, const Source& source) {
  Reading reading;
  for (const model::Round& round : source.measurement->rounds) {
    if (const auto& first_ns = round.first_call_ns; first_ns && !round.samples.empty()) {
      reading.values.push_back(until_steady ? steady_after_ns(round, *first_ns) : *first_ns);
    }
  }
  return {reading};
}

/// A round gives one value of each, so a change counts only if the sides' rounds lie well apart.
bool lie_apart(const Reading& before, const Reading& after, const model::Comparison& terms) {
  if (before.values.empty() || after.values.empty()) {
    return false;
  }
  const Separation values(before, after);
  return values.repeated && values.gap > std::max(values.spread, values.size * terms.margin);
}

}  // namespace

std::vector<Figure> warm_up() {
  return {
      {"first_call_ns", "first call", "warm-up", "ns", Scope::Row, read_rounds<false>, lie_apart},
      {"steady_after_ns", "steady after", "warm-up", "ns", Scope::Row, read_rounds<true>,
       lie_apart}};
}

}  // namespace twintick::figures
