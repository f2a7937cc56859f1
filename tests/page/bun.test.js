import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf, twintick, whyNoBun as skip } from '../support/twintick.js';
import { builtIn, QUICK } from './suites.js';

const dist = await builtIn('threads', 'asyncify');

async function onBun(targets, filter, ...args) {
  const options = ['--targets', targets, '--filter', filter, '--format', 'csv', ...args];
  const { status, stdout, stderr } = await twintick(['run', dist, ...options, '--out', 'r.json']);
  assert.equal(status, 0, stdout + stderr);
  return rowsOf(stdout);
}

test('bun does the same work as native, in every variant that it has', { skip }, async () => {
  const filter = '^(ffi/direct|bits/decode_simd/8|yield/(coroutine/2|fiber/1)/100)$';
  const rows = await onBun('native,bun', filter, '--rounds', '1', ...QUICK);
  assert.equal(rows.length, 8);
  for (const row of rows.filter(({ target }) => target === 'bun')) {
    if (row.benchmark === 'yield/coroutine/2/100') {
      assert.equal(row.status, 'skipped');
      assert.match(row.message, /threads hang under Bun/);
      continue;
    }
    const native = rows.find((each) => each.benchmark === row.benchmark);
    assert.deepEqual([row.status, row.checksum], ['ok', native.checksum], row.benchmark);
    assert.ok(row.ratio > 0);
  }
});

test('JavaScriptCore keeps the calls', { skip }, async () => {
  const rows = await onBun('bun', '^ffi/(inline|direct|pointer)$', '--rounds', '3');
  const [inline, direct, pointer] = rows.map(({ min_ns }) => Number(min_ns));
  assert.ok(direct > 1.3 * inline && pointer > 1.3 * inline, `${inline}, ${direct}, ${pointer}`);
});

test('a missing or false bun is refused in one line', async () => {
  for (const [program, cause] of [
    ['/no/bun', /not a program/],
    [process.execPath, /does not run as Bun/],
  ]) {
    const env = { TWINTICK_BUN: program };
    const { status, stderr } = await twintick(['run', dist, '--targets', 'bun'], { env });
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.equal(stderr.trim().split('\n').length, 1);
  }
});
