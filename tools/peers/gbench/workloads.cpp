// One file for both libraries. No cost here depends on the count of iterations.

#include <benchmark/benchmark.h>

#include <numeric>
#include <random>

namespace {

void range_for(benchmark::State& state) {
  for (auto _ : state) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(range_for);

void keep_running(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(keep_running);

void random_number(benchmark::State& state) {
  std::minstd_rand random;
  for (auto _ : state) {
    benchmark::DoNotOptimize(random());
  }
}
BENCHMARK(random_number);

void string_copy(benchmark::State& state) {
  const std::string original(64, 'x');
  for (auto _ : state) {
    std::string copy = original;
    benchmark::DoNotOptimize(copy);
  }
}
BENCHMARK(string_copy);

void sum(benchmark::State& state) {
  std::vector<double> values(state.range(0), 1.5);
  for (auto _ : state) {
    benchmark::DoNotOptimize(values);
    benchmark::DoNotOptimize(std::accumulate(values.begin(), values.end(), 0.0));
  }
}
BENCHMARK(sum)->Arg(1000);

void paused_sort(benchmark::State& state) {
  std::vector<std::uint32_t> values(state.range(0));
  std::minstd_rand random;
  for (auto _ : state) {
    state.PauseTiming();
    std::generate(values.begin(), values.end(), std::ref(random));
    state.ResumeTiming();
    std::sort(values.begin(), values.end());
    benchmark::DoNotOptimize(values);
  }
}
BENCHMARK(paused_sort)->Arg(4096);

}  // namespace

BENCHMARK_MAIN();
