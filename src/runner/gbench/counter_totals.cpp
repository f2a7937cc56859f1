#include "runner/gbench/counter_totals.h"

#include <utility>

#include "twintick/benchmark.h"

namespace twintick::gbench {
namespace {

using benchmark::Counter;

struct Figure {
  double value = 0;
  Per per = Per::Call;
};

Figure apply_flags(const Counter& sum, double iterations, int threads) {
  const auto has = [&sum](Counter::Flags flag) { return (sum.flags & flag) != 0; };
  double value = sum.value;
  if (has(Counter::kAvgThreads)) {
    value /= threads;
  }
  if (has(Counter::kIsIterationInvariant)) {
    value *= iterations;
  }
  if (has(Counter::kAvgIterations)) {
    if (!has(Counter::kIsRate) && !has(Counter::kInvert)) {
      return {value, Per::Iteration};
    }
    value /= iterations;
  }
  if (has(Counter::kIsRate)) {
    return {value, has(Counter::kInvert) ? Per::SecondInverse : Per::Second};
  }
  return {has(Counter::kInvert) ? 1 / value : value, Per::Call};
}

}  // namespace

void CounterTotals::add(const benchmark::State& state) {
  const measure::Lock lock(mutex_);
  iterations_ += static_cast<double>(state.iterations());
  if (state.thread_index() == 0) {
    first_iterations_ = static_cast<double>(state.iterations());
  }
  for (const auto& [name, counter] : state.counters) {
    if (const auto [sum, is_new] = sums_.try_emplace(name, counter); !is_new) {
      sum->second.value += counter.value;
    }
  }
}

void CounterTotals::report_to(State& first) {
  const double iterations = std::exchange(iterations_, 0);
  for (const auto& [name, sum] : sums_) {
    const Figure figure = apply_flags(sum, iterations, first.thread_count());
    if (figure.per == Per::Second && name == bytes_counter) {
      first.bytes_per_iteration(figure.value / first_iterations_);
    } else if (figure.per == Per::Second && name == items_counter) {
      first.items_per_iteration(figure.value / first_iterations_);
    } else {
      first.counter(name, figure.value, figure.per);
      if (sum.oneK == Counter::kIs1024) {
        note("Counter::kIs1024 has no effect: counters are shown in powers of 1000");
      }
    }
  }
  sums_.clear();
}

}  // namespace twintick::gbench
