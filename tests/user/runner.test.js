// What the runner adds to a suite, and what it makes the same on every target.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { before, test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { start } from '../support/twintick.js';
import { assertLasts, build, fixture, measure, savedMeasurements } from './suite.js';

const TARGETS = ['native', 'node'];
const QUICK = ['--samples', '2', '--iterations', '100'];

const TEN_LINES = {
  'bits.cpp': `#include <twintick/twintick.h>
#include <numeric>
static void sum(twintick::State& state) {
  std::vector<int> values(1000, 1);
  for (auto _ : state) {
    twintick::hide(values);
    twintick::keep(std::accumulate(values.begin(), values.end(), 0));
  }
}
TWINTICK_BENCHMARK("sum", sum);
`,
  'google.cpp': `#include <benchmark/benchmark.h>
#include <numeric>
static void sum(benchmark::State& state) {
  std::vector<int> values(state.range(0), 1);
  for (auto _ : state) {
    benchmark::DoNotOptimize(std::accumulate(values.begin(), values.end(), 0));
  }
}
BENCHMARK(sum)->Range(8, 512);
BENCHMARK_MAIN();
`,
};

let sources, portable;
before(async () => {
  sources = scratch(TEN_LINES);
  portable = await build([fixture('portable.cpp')]);
});

for (const file of Object.keys(TEN_LINES)) {
  test(`the wasm module of the ten lines in ${file} is under 120 kB`, async (t) => {
    const bundle = await build([path.join(sources, file)]);
    const { size } = fs.statSync(path.join(bundle, `wasm/${path.parse(file).name}.plain.wasm`));
    t.diagnostic(`${size} bytes`);
    assert.ok(size < 120_000, `${size} bytes`);
  });
}

test("a user's suite named bits has no classic procedure", async () => {
  const bundle = await build([path.join(sources, 'bits.cpp')]);
  const native = start(path.join(bundle, 'bench'), ['classic']);
  const script = start(process.execPath, [path.join(bundle, 'bench.js'), 'bits', 'classic']);
  for (const { status, stderr } of [await native.ended, await script.ended]) {
    assert.equal(status, 2);
    assert.match(stderr, /only the built-in suites have a classic procedure/);
  }
});

test('a floating-point checksum means the same on every target', async () => {
  const run = await measure(portable, TARGETS, ['--filter', '^checksum/', ...QUICK]);
  const answers = {
    negative: 'bff8000000000000',
    float: 'bff8000000000000',
    long_double: '3fd5555555555555',
    zero: '0000000000000000',
    nan: '7ff8000000000000',
    whole: 'fffffffffffffffe',
  };
  for (const target of TARGETS) {
    for (const [name, answer] of Object.entries(answers)) {
      assert.equal(run.measured(`checksum/${name}`, target).checksum, answer, name);
    }
    run.measured('checksum/rounded', target);
  }
  run.failed('checksum/different', 'node', /^checksum 0\.9 differs from 0\.1 on native.*rounding/);
});

test('rows that are registered per processor run under wasm without --threads', async () => {
  const run = await measure(portable, TARGETS, ['--filter', '^cores/|^named', ...QUICK]);
  for (const target of TARGETS) {
    for (const way of ['conf', 'onln', 'std']) {
      run.measured(`cores/${way}/threads:${os.cpus().length}`, target);
    }
    run.measured('named/min_time:0.003/min_warmup_time:0.062', target);
  }
});

test('MinTime is the least length of a row on every target', async () => {
  const run = await measure(portable, TARGETS, ['--filter', '^long/']);
  const measurements = savedMeasurements(run.saved);
  assert.equal(measurements.length, TARGETS.length);
  for (const measurement of measurements) assertLasts(measurement, 0.6);
});
