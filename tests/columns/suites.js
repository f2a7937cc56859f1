// Suites that state their own times, so that no figure depends on the machine.

import assert from 'node:assert/strict';
import { rowsOf, twintick } from '../support/twintick.js';

/** Takes NS nanoseconds, and holds a table of TABLE bytes that gzip cannot shrink. */
export const TIMED = `
  #include <benchmark/benchmark.h>
  #include <array>
  #if __has_include("cost.h")
  #include "cost.h"
  #endif
  #ifndef NS
  #define NS 1000
  #endif
  #ifndef TABLE
  #define TABLE 8
  #endif
  static constexpr std::array<unsigned long long, TABLE / 8> table = [] {
    std::array<unsigned long long, TABLE / 8> words{};
    unsigned long long x = 1;
    for (auto& word : words) word = x = (x ^ x >> 31) * 0x9e3779b97f4a7c15ULL + 1;
    return words;
  }();
  static void work(benchmark::State& state) {
    const void* address = table.data();
    benchmark::DoNotOptimize(address);
    for (auto _ : state) state.SetIterationTime(NS * 1e-9);
  }
  BENCHMARK(work)->UseManualTime();`;

export const FEW = ['--samples=2', '--iterations=4', '--rounds=6'];

export const builds = (...texts) => texts.flatMap((text) => ['--build', text]);

/** The CSV rows of a command that must end with this status. */
export async function csvOf(args, cwd, expected = 0) {
  const { status, stdout, stderr } = await twintick([...args, '--format=csv'], { cwd });
  assert.equal(status, expected, stderr);
  return rowsOf(stdout);
}

/** "node small 2.00" for each row. */
export const ratiosOf = (rows, keys = ['target', 'build']) =>
  rows.map((row) =>
    [...keys.map((key) => row[key]), row.ratio ? (+row.ratio).toFixed(2) : row.status].join(' '),
  );
