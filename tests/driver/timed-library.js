// A library whose header states the times of its benchmarks, so that no verdict depends on the machine.

export const BENCH = `
  #include <benchmark/benchmark.h>
  #include "cost.h"
  static void takes(benchmark::State& state, double ns) {
    if (ns == 0) return state.SkipWithError("it is broken");
    for (auto _ : state) state.SetIterationTime(ns * 1e-9);
  }
  BENCHMARK_CAPTURE(takes, parse, PARSE)->UseManualTime();
  BENCHMARK_CAPTURE(takes, print, PRINT)->UseManualTime();
  BENCHMARK_MAIN();`;

/** The header's file, from a C++ expression for each benchmark's nanoseconds. Zero fails. */
export const costs = (parse, print = 1000) => ({
  'include/cost.h': `#define PARSE (${parse})\n#define PRINT (${print})\n`,
});

export const FEW = ['--samples=2', '--iterations=4', '--rounds=6'];

/** "parse regressed 1.25" for each row of a comparison's CSV. */
export const verdictsOf = (rows) =>
  rows.map(({ benchmark, verdict, ratio }) =>
    [benchmark.split('/')[1], verdict, ratio && (+ratio).toFixed(2)].join(' ').trim(),
  );
