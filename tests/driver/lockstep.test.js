import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../../shell/targets/find-browser.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

const FIXTURE = fileURLToPath(new URL('fixture.cpp', import.meta.url));
const TARGETS = ['native', 'node', 'chromium', 'firefox'];

function savedResults(cwd) {
  const folder = path.join(cwd, 'twintick-results');
  const [file] = fs.readdirSync(folder).filter((name) => name.endsWith('.json'));
  return path.join(folder, file);
}

const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

test('a default run compares four targets, saves its results, and starts each round cold', async () => {
  const filter = ['--filter', '^ffi/(direct|js_import)$'];
  const began = performance.now();
  const { status, stdout, stderr, cwd } = await twintick(['run', ...filter, '--rounds', '6']);
  assert.equal(status, 0, stderr);
  // In a pipe, progress is a line at the start and then one in ten seconds at most.
  const lines = stderr.match(/^measuring, round \d: \d+%/gm);
  assert.ok(lines.length <= 1 + (performance.now() - began) / 10_000, stderr);
  for (const fact of [/Node\.js/, /Chromium/, /Firefox/, /Emscripten 4/, /libc\+\+/, /-O3/]) {
    assert.match(stdout, fact);
  }

  const file = savedResults(cwd);
  assert.equal((await twintick(['report', file])).stdout, stdout);
  const rows = rowsOf((await twintick(['report', file, '--format', 'csv'])).stdout);
  const direct = rows.filter((row) => row.benchmark === 'ffi/direct');
  assert.deepEqual(
    direct.map((row) => row.target),
    TARGETS,
  );
  assert.equal(new Set(direct.map((row) => row.checksum)).size, 1);
  for (const { ratio, ratio_low, ratio_high } of direct.slice(1)) {
    assert.ok(ratio_low > 0 && +ratio_low <= +ratio && +ratio <= +ratio_high);
  }
  assert.equal(rows.find((row) => row.benchmark === 'ffi/js_import').status, 'skipped');

  const { measurements, targets } = readJson(file);
  assert.deepEqual(
    targets.map(({ modules }) => modules[0]?.startup_ns.length),
    [6, 6, 6, 6],
  );
  const counts = measurements
    .filter(({ benchmark }) => benchmark === 'ffi/direct')
    .map(({ rounds }) => rounds.map(({ samples }) => samples.iterations.length).join());
  assert.equal(new Set(counts).size, 1, 'every sample has its neighbours');
});

test('every round is a new process, whose output harms neither report nor channel', async () => {
  const args = ['run', FIXTURE, '--rounds', '3', '--samples', '2', '--format', 'json'];
  const { status, stdout, stderr } = await twintick(args);
  assert.equal(status, 0, stderr);
  const { measurements } = JSON.parse(stdout);
  assert.equal(measurements.length, 2 * TARGETS.length);
  for (const { rounds } of measurements) {
    assert.equal(new Set(rounds.map(({ counters }) => counters[0].value)).size, 3);
  }
  for (const target of TARGETS) {
    assert.ok(stderr.includes(`[${target}] {"crash": "chatter"} \\u001b[31m\n`), stderr);
  }
});

test('a row is shown on standard error once its first round is over', async () => {
  const args = ['run', FIXTURE, '--targets', 'native,node', '--rounds', '2', '--samples', '2'];
  const { stdout, stderr } = await twintick([...args, '--format', 'csv']);
  assert.match(stderr, /first round alone.*\n +native +node\n/);
  for (const name of ['mix', 'chatter']) {
    const row = new RegExp(`^${name} +[\\d.]+ .?s\\b.* [\\d.]+ .?s [\\d.]+x`, 'gm');
    assert.equal(stderr.match(row)?.length, 1, stderr);
  }
  assert.equal(rowsOf(stdout).length, 4);
});

// An engine that kept code from an earlier round would not compile it again.
test('every round starts in the baseline tier', async () => {
  const rounds = 4;
  for (const [target, program] of [
    ['node', process.execPath],
    ['chromium', findBrowser('chromium')],
  ]) {
    const cwd = scratch({ engine: `#!/bin/sh\nexec '${program}' "$@" >>"$0.log"\n` });
    const env = { [`TWINTICK_${target.toUpperCase()}`]: path.join(cwd, 'engine') };
    const traced = `${target} --trace-wasm-compilation-times`;
    const args = ['--targets', traced, '--filter', 'mix', '--rounds', String(rounds)];
    const { status, stderr } = await twintick(['run', FIXTURE, ...args], { cwd, env });
    assert.equal(status, 0, stderr);
    const log = fs.readFileSync(path.join(cwd, 'engine.log'), 'utf8');
    const compiled = (tier) =>
      [...log.matchAll(new RegExp(`#(\\d+) using ${tier}`, 'g'))].map(([, index]) => index);
    const [baseline, optimised] = [compiled('Liftoff'), compiled('TurboFan')];
    const times = (all, index) => all.filter((each) => each === index).length;
    // The benchmark is hot in every round, and in each process that probes it for rare work.
    const inEveryRound = (index) =>
      times(optimised, index) >= rounds && times(baseline, index) >= rounds;
    assert.ok(optimised.some(inEveryRound), `${target} optimised only ${optimised}`);
  }
});

test('two configurations of one engine are two columns, with their flags', async () => {
  const targets = 'liftoff=node --liftoff-only,turbofan=node --no-liftoff';
  const args = ['--filter', '^ffi/direct$', '--rounds', '3', '--baseline', 'turbofan'];
  const { status, stdout, cwd } = await twintick(['run', '--targets', targets, ...args]);
  assert.equal(status, 0);
  assert.match(stdout, /--liftoff-only/);
  const report = await twintick(['report', savedResults(cwd), '--format', 'csv']);
  const [liftoff, turbofan] = rowsOf(report.stdout);
  assert.deepEqual([liftoff.target, turbofan.target, turbofan.ratio], ['liftoff', 'turbofan', '1']);
});
