import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { before, test } from 'node:test';
import { buildWithGoogleBenchmark } from '../../tools/peers/gbench/library.js';
import { MissingPeer } from '../../tools/peers/peer.js';
import { skipFor } from '../support/missing.js';
import { scratch } from '../support/scratch.js';
import { assertLasts, build, fixture, savedMeasurements } from './suite.js';

const FLAGS = ['-O0', '-std=c++17', '-Wall', '-Wextra', '-Wpedantic', '-Werror'];
const output = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });

/** The JSON of a run, without aggregates. */
function report(program, filter, ...args) {
  const { context, benchmarks } = JSON.parse(
    output(program, `--benchmark_filter=${filter}`, '--benchmark_format=json', ...args),
  );
  return { context, benchmarks: benchmarks.filter(({ run_type }) => run_type === 'iteration') };
}

let ours;
before(async () => {
  ours = path.join(
    await build([fixture('google_names.cpp')], { flags: FLAGS, kinds: ['native'] }),
    'bench',
  );
});

test('beside Google Benchmark itself', async (t) => {
  let theirs;
  try {
    theirs = await buildWithGoogleBenchmark(fixture('google_names.cpp'), [], scratch());
  } catch (error) {
    if (error instanceof MissingPeer) return t.skip(skipFor(error.message));
    throw error;
  }

  await t.test('the names and their order are the same', () => {
    for (const filter of ['.', 'Typed<|threads:[24]$', '-/']) {
      const list = (program) =>
        output(program, '--benchmark_list_tests=true', `--benchmark_filter=${filter}`);
      assert.notEqual(list(theirs), '');
      assert.equal(list(ours).replace(/ #\d$/gm, ''), list(theirs));
    }
  });

  await t.test('times, throughput and counters follow the same arithmetic', () => {
    const [actual, expected] = [ours, theirs].map((program) => report(program, '^sums').benchmarks);
    assert.equal(expected.length, 10);
    for (const want of expected) {
      const got = actual.find(({ name }) => name === want.name);
      assert.equal(got.label, want.label);
      const figures = Object.keys(want).filter((key) =>
        /^(real_time|flags\d+|\w+_per_second|before|inside|after|most|thread_count|set_ups)$/.test(
          key,
        ),
      );
      assert.equal(figures.length, 41);
      for (const key of figures) {
        const near = Math.abs(got[key] - want[key]) <= 1e-9 * Math.abs(want[key]);
        assert.ok(near, `${want.name} ${key}: ${got[key]}, not ${want[key]}`);
      }
    }
  });
});

test('what has no effect is noted once, and -O0 is warned of', () => {
  const { context, benchmarks } = report(ours, '^(inert|operands|by/.*|Table/at_once)$');
  for (const name of [
    'ComputeStatistics',
    'MinWarmUpTime',
    'ReportAggregatesOnly',
    'DisplayAggregatesOnly',
  ]) {
    assert.equal(context.notes.filter((note) => note.includes(`${name} has no effect`)).length, 1);
  }
  assert.equal(benchmarks.length, 6);
  for (const { name, warnings } of benchmarks) assert.match(warnings, /unoptimised/, name);
});

test('rows of one name are numbered, and a filter finds them by that name', () => {
  assert.deepEqual(
    report(ours, '^repeated/64$', '--samples=1').benchmarks.map(({ name }) => name),
    ['repeated/64', 'repeated/64 #2', 'repeated/64 #3'],
  );
});

test('Repetitions sets the rounds and Unit the unit', () => {
  const { benchmarks } = report(ours, 'repeats:3|^named', '--samples=1');
  assert.equal(benchmarks.filter(({ name }) => name.includes('min_time:0.013')).length, 3);
  assert.equal(benchmarks.find(({ name }) => name === 'named/n:1').time_unit, 'us');
});

test("MinTime is the least length of a row, and goes before the command line's", () => {
  const saved = path.join(scratch(), 'results.json');
  output(ours, '--filter=^long/|^plain$', '--benchmark_min_time=0.3s', '--out', saved);
  const [plain, long] = savedMeasurements(saved);
  assertLasts(plain, 0.3);
  assertLasts(long, 0.9);
});
