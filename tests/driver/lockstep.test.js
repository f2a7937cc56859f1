import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { rowsOf, twintick } from '../support/twintick.js';

const FIXTURE = fileURLToPath(new URL('fixture.cpp', import.meta.url));
const TARGETS = ['native', 'node', 'chromium', 'firefox'];

function savedResults(cwd) {
  const folder = path.join(cwd, 'twintick-results');
  const [file] = fs.readdirSync(folder).filter((name) => name.endsWith('.json'));
  return path.join(folder, file);
}

const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test('a default run compares four targets, saves its results, and starts each round cold', async () => {
  const filter = ['--filter', '^ffi/(direct|js_import)$'];
  const { status, stdout, stderr, cwd } = await twintick(['run', ...filter, '--rounds', '6']);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /measuring, round 6: \d+%/);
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
    [undefined, 6, 6, 6],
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
    assert.ok(stderr.includes(`[${target}] {"crash": "chatter"} \\x1b[31m\n`), stderr);
  }
});

// Only timing shows that an engine did not keep its optimised code from an earlier round.
test('the first call of every round runs in the baseline tier', async () => {
  const args = ['--filter', '^ffi/inline$', '--iterations', '1000000', '--samples', '9'];
  const run = ['run', '--targets', 'node,chromium', '--rounds', '6', '--format', 'json'];
  const { measurements } = JSON.parse((await twintick([...run, ...args])).stdout);
  for (const { target, rounds } of measurements) {
    const ratios = rounds
      .slice(1)
      .map(({ warmup, samples }) => warmup.elapsed_ns[0] / Math.min(...samples.elapsed_ns));
    assert.ok(median(ratios) > 1.5, `${target}: cold over warm is ${ratios}`);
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
