import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import { build, fixture, measure, TARGETS } from './suite.js';

const RELEASED = fileURLToPath(new URL('../fixtures/format-1.json', import.meta.url));

const bundle = await build([fixture('slices.cpp')]);
const run = await measure(bundle, TARGETS, ['--rounds', '2']);
const { measurements } = JSON.parse(fs.readFileSync(run.saved, 'utf8'));
const roundsOf = (name, target) =>
  measurements.find((each) => each.benchmark === name && each.target === target).rounds;

test('counts, batches, threads, fixtures and counters keep their meaning in slices', () => {
  assert.equal(run.rows.length, 11 * TARGETS.length);
  for (const { benchmark, target } of run.rows) {
    run.measured(benchmark, target);
    const sliced = !/unrepeatable|one_batch|threads:/.test(benchmark);
    for (const round of roundsOf(benchmark, target)) assert.equal(Boolean(round.sliced), sliced);
  }
  for (const target of TARGETS) {
    for (const name of ['sized_by_count', 'sized_by_count/threads:2']) {
      const row = run.row(name, target);
      assert.equal(Number(row['counter:each']), 3);
      assert.ok(Math.abs((row.bytes_per_second * row.time_ns) / 1e9 - 8) < 1e-6);
    }
  }
});

test('the samples of a round are successive parts of one call, across turns', () => {
  for (const target of TARGETS) {
    for (const { samples, one_turn } of roundsOf('Counted/advances/manual_time', target)) {
      const times = samples.elapsed_ns.map((ns, index) => ns / samples.iterations[index]);
      assert.ok(!one_turn && times.length >= 3, target);
      assert.ok(
        times.every((ns, index) => index === 0 || ns > times[index - 1]),
        `${target}: ${times}`,
      );
    }
  }
});

test('a costly first iteration is named, and is not the figure', async () => {
  for (const target of TARGETS) {
    const row = run.row('costly_first/manual_time', target);
    assert.equal(Math.round(row.median_ns), 200);
    assert.equal(Math.round(row.first_iteration_ns), 11e6);
    assert.match(row.warnings, /first_iteration/);
  }
  const { stdout } = await twintick(['report', run.saved]);
  assert.match(stdout, /costly_first\/manual_time +native +11\.0 ms +200 ns/);
});

test('work that few iterations do is in the time, the throughput and the gate, and is named', async () => {
  const name = 'flushes/manual_time';
  const near = (value, truth) => assert.ok(Math.abs(value / truth - 1) < 0.07, `${value}`);
  for (const target of TARGETS) {
    const row = run.row(name, target);
    near(row.time_ns, 400);
    near(row.median_ns, 200);
    near(row.bytes_per_second, 1e9);
    near(row.ratio, 1);
    near(row.pause_ns, 1e7);
    near(row.pause_share, 0.5);
    const steady = run.row('costly_first/manual_time', target);
    assert.deepEqual([steady.time_ns, steady.pause_ns], [steady.median_ns, '']);
  }
  const report = async (...args) => (await twintick(['report', run.saved, ...args])).stdout;
  assert.match(
    await report(),
    /\(native\): one iteration in about 50,000 takes 10\.0 ms, which is 50% of the time/,
  );
  const { benchmarks } = JSON.parse(await report('--format', 'gbench'));
  near(benchmarks.find((row) => row.name.startsWith(name)).real_time, 400);

  const source = fs.readFileSync(fixture('slices.cpp'), 'utf8').replace('2e-7 + 0.01', '2e-7');
  const before = await build([path.join(scratch({ 'slices.cpp': source }), 'slices.cpp')]);
  const options = ['--targets', 'native', '--filter', 'flushes', '--format', 'csv'];
  const { status, stdout } = await twintick(['compare', before, bundle, ...options]);
  const [{ verdict, ratio, old_pause_ns, new_pause_ns }] = rowsOf(stdout);
  assert.deepEqual([status, verdict, old_pause_ns], [1, 'regressed', '']);
  near(ratio, 2);
  near(new_pause_ns, 1e7);
});

test('Iterations(1) is one call in each process, which engines cannot optimise', () => {
  for (const target of TARGETS) {
    const { samples, warnings } = run.row('unrepeatable/iterations:1', target);
    assert.equal(samples, '2');
    assert.equal(warnings.includes('called_once'), target !== 'native');
  }
});

test('a comparison with results of the release says that they were sampled differently', async () => {
  const released = JSON.parse(fs.readFileSync(RELEASED, 'utf8'));
  const { benchmark } = released.measurements.find(({ status }) => status === 'ok');
  const renamed = `${run.saved}.json`;
  const text = fs.readFileSync(run.saved, 'utf8');
  fs.writeFileSync(renamed, text.replaceAll('"sized_by_count"', JSON.stringify(benchmark)));
  const warningsOf = async (...files) => {
    const { stdout } = await twintick(['compare', ...files, '--format', 'csv']);
    return rowsOf(stdout).find((row) => row.benchmark === benchmark && row.ratio).warnings;
  };
  assert.match(await warningsOf(RELEASED, renamed), /different_sampling/);
  assert.doesNotMatch(await warningsOf(renamed, renamed), /different_sampling/);
});

// Only timing shows that an engine kept its optimised code when the samples began.
test('Chromium samples the code that it optimised during warm-up', async () => {
  const bare = `#include <twintick/twintick.h>
    TWINTICK_BENCHMARK("bare", [](twintick::State& state) { for (auto _ : state) twintick::clobber(); });`;
  const bundle = await build([path.join(scratch({ 'bare.cpp': bare }), 'bare.cpp')]);
  const { saved } = await measure(bundle, ['chromium'], ['--rounds', '4']);
  const fastest = ({ iterations, elapsed_ns }) =>
    Math.min(...elapsed_ns.flatMap((ns, index) => (ns > 5e5 ? [ns / iterations[index]] : [])));
  const [{ rounds }] = JSON.parse(fs.readFileSync(saved, 'utf8')).measurements;
  const ratios = rounds.slice(1).map(({ warmup, samples }) => fastest(samples) / fastest(warmup));
  assert.ok(Math.min(...ratios) < 2.5, `samples over warm-up: ${ratios}`);
});
