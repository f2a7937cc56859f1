#include "core/analysis/thread_rule.h"

#include <algorithm>

namespace twintick::analysis {
namespace {

void scale(std::optional<double>& value, double factor) {
  if (value) {
    *value *= factor;
  }
}

/// The count changes and the span stays, since warnings hold that against the clock's step.
void count_one_thread(model::Sample& sample, std::uint32_t threads) {
  const auto all = static_cast<double>(sample.iterations);
  sample.iterations = std::max<std::uint64_t>(sample.iterations / threads, 1);
  const auto own = static_cast<double>(sample.iterations);
  // 1, unless batches of unequal sizes took the threads to different counts.
  sample.elapsed_ns *= own * threads / all;
  scale(sample.cpu_ns, own / all);
}

}  // namespace

model::Measurement per_thread(model::Measurement measurement, std::uint32_t threads) {
  for (model::Round& round : measurement.rounds) {
    for (auto* phase : {&round.warmup, &round.samples}) {
      for (model::Sample& sample : *phase) {
        count_one_thread(sample, threads);
      }
    }
    scale(round.first_iteration_ns, threads);
    scale(round.bytes_per_iteration, threads);
    scale(round.items_per_iteration, threads);
    for (model::Counter& counter : round.counters) {
      if (counter.kind == model::CounterKind::Rate ||
          counter.kind == model::CounterKind::InverseRate) {
        scale(counter.value, threads);
      }
    }
  }
  return measurement;
}

}  // namespace twintick::analysis
