// The threaded rule, Complexity and Google Benchmark's JSON, on times that are exact.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildWithGoogleBenchmark } from '../../tools/peers/gbench/library.js';
import { MissingPeer } from '../../tools/peers/peer.js';
import { startBrowser, Tab, whyNo } from '../page/browsers.js';
import { skipFor } from '../support/missing.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import { build, fixture, measure } from './suite.js';

const TARGETS = ['native', 'node'];
const TEAM = 'team/iterations:10/manual_time/threads:4';
const SIZES = [16, 128, 1024, 8192];
const timeAt = (n) => 3 * n * Math.log2(n) + 500;

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual / expected - 1) < 1e-9, `${actual}, not ${expected}`);
}

const report = async (...args) => (await twintick(['report', ...args])).stdout;
const counterOf = (row, name) =>
  Object.entries(row).find(([key]) => key.startsWith(`counter:${name}`))[1];

let earlier, later;
before(async () => {
  const source = [fixture('google_figures.cpp')];
  const options = ['--samples', '2', '--rounds', '2'];
  earlier = await measure(await build(source), TARGETS, options);
  const flags = ['-DTWINTICK_GBENCH_VERSION=10900'];
  later = await measure(await build(source, { flags }), TARGETS, [...options, '--filter=team']);
});

test('from 1.9 on a threaded row has N times the time, and the same rates', async () => {
  for (const [run, ns, note] of [
    [earlier, 5e5, /over the iterations of all threads, as Google Benchmark did\s+before\s+1\.9/],
    [later, 2e6, /one thread's iteration, as Google Benchmark does\s+since\s+1\.9/],
  ]) {
    for (const target of TARGETS) {
      const row = run.measured(TEAM, target);
      assertNear(row.median_ns, ns);
      assertNear(row.items_per_second, 6000);
      assertNear(counterOf(row, 'rate'), 2000);
      assertNear(counterOf(row, 'inverse'), 1 / 2000);
      assertNear(counterOf(row, 'each'), 5);
      assertNear(run.measured(TEAM.replace(':4', ':1'), target).median_ns, 2e6);
    }
    assert.match(await report(run.saved), note);
  }
});

test('a change of the rule is no change of speed, also in the JSON of either', async () => {
  const json = { 'later.json': await report(later.saved, '--format=gbench') };
  const exported = path.join(scratch(json), 'later.json');
  const [first] = JSON.parse(json['later.json']).benchmarks.filter((row) => row.threads === 4);
  assert.equal(first.iterations, 2 * 10 * 4);
  assertNear(first.real_time, 2e6);
  for (const sides of [
    [earlier.saved, later.saved],
    [exported, earlier.saved],
  ]) {
    const { stdout } = await twintick(['compare', ...sides, '--format=csv', '--filter=threads:4']);
    assert.equal(rowsOf(stdout).length, 2);
    for (const { ratio } of rowsOf(stdout)) assertNear(ratio, 1);
  }
});

test('a file shows its version by what it uses, unless it is stated', async () => {
  const team = fs.readFileSync(fixture('google_figures.cpp'), 'utf8');
  for (const [added, flags, ns] of [
    ['#include <benchmark/state.h>', [], 2e6],
    ['void f(benchmark::State& s) { benchmark::ScopedPauseTiming pause(s); }', [], 2e6],
    ['#include <benchmark/utils.h>', ['-DTWINTICK_GBENCH_VERSION=10805'], 5e5],
  ]) {
    const source = path.join(scratch({ 'a.cpp': `${team}${added}\n` }), 'a.cpp');
    const bundle = await build([source], { flags: ['-O0', ...flags], kinds: ['native'] });
    const run = await measure(bundle, ['native'], ['--samples=1', '--filter=threads:4']);
    assertNear(run.measured(TEAM, 'native').median_ns, ns);
  }
});

test('Complexity is fitted in every column', async () => {
  const { complexity } = JSON.parse(await report(earlier.saved, '--format=json')).derived;
  const sum = (term) => SIZES.reduce((total, n) => total + term(n), 0);
  for (const [index, [curve, at]] of [
    ['n_log_n', (n) => n * Math.log2(n)],
    ['n_squared', (n) => n * n],
    ['own', Math.sqrt],
  ].entries()) {
    const coefficient = sum((n) => at(n) * timeAt(n)) / sum((n) => at(n) ** 2);
    const error = Math.sqrt(sum((n) => (timeAt(n) - coefficient * at(n)) ** 2) / 4);
    assert.equal(complexity[index].series.length, 2);
    for (const fit of complexity[index].series) {
      assert.deepEqual([fit.curve, fit.sizes], [curve, SIZES]);
      assertNear(fit.coefficient_ns, coefficient);
      assertNear(fit.rms, error / (sum(timeAt) / 4));
    }
  }
  const text = await report(earlier.saved);
  assert.match(text, /^ *fit\/best\/iterations:10\/manual_time +node +3\.01 ns \* N lg N +0\.5%$/m);
  assert.match(text, /^ *unsized\S+ +native +none: rows lack a positive N from SetComplexityN/m);
});

test('the html report plots each fit', { skip: whyNo('chromium') }, async (t) => {
  const folder = scratch({ 'r.html': await report(earlier.saved, '--format=html') });
  const browser = await startBrowser('chromium');
  t.after(() => browser.close());
  const tab = await Tab.open(browser, pathToFileURL(path.join(folder, 'r.html')).href);
  await tab.page.waitForSelector('#complexity svg');
  assert.equal((await tab.texts('#complexity svg')).length, 3);
  assert.equal((await tab.texts('#complexity svg title')).length, 3 * 2 * SIZES.length);
  assert.match((await tab.texts('#complexity li'))[1], /node: 3\.01 ns \* N lg N, RMS 0\.5%/);
  assert.deepEqual(tab.faults, []);
});

test("Google Benchmark's own JSON has the same times and fits, and can be compared", async (t) => {
  let program;
  try {
    program = await buildWithGoogleBenchmark(fixture('google_figures.cpp'), [], scratch());
  } catch (error) {
    if (error instanceof MissingPeer) return t.skip(skipFor(error.message));
    throw error;
  }
  const args = ['--benchmark_filter=team|fit/[so]', '--benchmark_format=json'];
  const text = execFileSync(program, [...args, '--benchmark_repetitions=2'], { encoding: 'utf8' });
  const theirs = JSON.parse(text).benchmarks;
  const ours = JSON.parse(await report(earlier.saved, '--format=gbench')).benchmarks;
  const onNative = (name) => ours.find((row) => row.name.replace('/target:native', '') === name);
  for (const { name } of theirs) assert.ok(onNative(name), name);
  const fits = theirs.filter((row) => row.big_o);
  assert.equal(fits.length, 2);
  for (const { name, big_o, real_coefficient } of fits) {
    assert.equal(onNative(name).big_o, big_o);
    assertNear(onNative(name).real_coefficient, real_coefficient);
  }
  const file = path.join(scratch({ 'google.json': text }), 'google.json');
  const { stdout } = await twintick(['compare', file, earlier.saved, '--format=csv']);
  const compared = rowsOf(stdout).filter(({ verdict }) => verdict !== 'added');
  assert.equal(compared.length, 10);
  for (const { ratio } of compared) assertNear(ratio, 1);
});
