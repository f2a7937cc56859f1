// What signals other than Ctrl-C do to a run.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { descendants, survivors } from '../support/processes.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, TWINTICK } from '../support/twintick.js';
import { buildBundle } from './suite.js';

const bundle = await buildBundle();
const runOn = (targets, args, options) =>
  start(TWINTICK, ['run', bundle, '--targets', targets, ...args], options);

async function assertLeavesNothing({ child, ended }, signal, expected) {
  const family = descendants(child.pid);
  for (const pattern of expected)
    assert.ok(
      family.some(({ name }) => pattern.test(name)),
      pattern,
    );
  child.kill(signal);
  await ended;
  assert.deepEqual(await survivors(family), [], signal);
}

test('no endless loop outlives the command or bench.js', async () => {
  const endless = ['--filter', 'endless'];
  for (const signal of ['SIGKILL', 'SIGTERM', 'SIGHUP']) {
    for (const [begin, name] of [
      [() => runOn('native', endless), /bench/],
      [() => runOn('node', endless), /node|MainThread/],
      [() => start(path.join(bundle, 'bench.js'), endless), /node|MainThread/],
    ]) {
      const run = begin();
      await run.said(/spinning/);
      await assertLeavesNothing(run, signal, [name]);
    }
  }
});

test('no browser outlives kill -9, with a tab in an endless loop', async () => {
  for (const [target, name] of [
    ['chromium', /chrom/],
    ['firefox', /firefox/],
  ]) {
    const run = runOn(target, ['--filter', 'endless'], { env: { TMPDIR: scratch() } });
    await run.said(/round 1:/);
    await setTimeout(4000);
    await assertLeavesNothing(run, 'SIGKILL', [name]);
  }
});

test('nor does one that hangs as it starts', async () => {
  const folder = scratch({ firefox: '#!/bin/sh\nexec sleep 600\n' });
  const env = { TWINTICK_FIREFOX: path.join(folder, 'firefox'), TMPDIR: folder };
  const run = runOn('firefox', [], { env });
  while (!descendants(run.child.pid).some(({ name }) => name === 'sleep')) await setTimeout(200);
  await assertLeavesNothing(run, 'SIGKILL', [/sleep/]);
});

test('a stop for longer than the time-out is no time-out', async () => {
  const counts = ['--rounds', '1', '--samples', '1000000', '--iterations', '10', '--timeout', '3'];
  const run = runOn('native', ['--filter', 'same/file', ...counts, '--format', 'csv']);
  await run.said(/round 1:/);
  // Each stop comes amid a request or between two, and the former is the one to survive.
  for (let stops = 0; stops < 2; stops++) {
    await setTimeout(200);
    run.child.kill('SIGSTOP');
    await setTimeout(3500);
    run.child.kill('SIGCONT');
  }
  await setTimeout(200);
  run.child.kill('SIGINT');
  const { status, stdout } = await run.ended;
  const [{ status: rowStatus, message }] = rowsOf(stdout);
  assert.deepEqual([status, rowStatus, message], [130, 'ok', '']);
});
