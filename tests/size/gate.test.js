// --size-margin in the commands that measure time.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BENCH, costs, FEW } from '../driver/timed-library.js';
import { repository } from '../support/repository.js';
import { twintick } from '../support/twintick.js';

const noise = Array.from({ length: 20_000 }, (_, at) => (at * at * 7919) % 65521).join();
const LARGE = `${BENCH}\n[[gnu::used]] extern const int noise[] = {${noise}};`;

const { folder: cwd, commit } = repository();
const hashes = [BENCH, BENCH, LARGE, LARGE].map((text, at) =>
  commit({ 'b.cpp': text, 'notes.txt': `${at}`, ...costs(1000) }, `Change ${at}`),
);
const measure = (...args) =>
  twintick([...args, '--targets=native', ...FEW, 'b.cpp', '--', '-Iinclude'], { cwd });

test('compare fails past the margin, and saved results can be judged by another', async () => {
  const failed = await measure('compare', '--base', hashes[0], '--size-margin=2', '--out=r.json');
  assert.equal(failed.status, 1, failed.stderr);
  assert.match(failed.stdout, /compressed size grew by more than --size-margin/);
  assert.match(failed.stderr, /The gate fails on: size\b/);
  const again = async (...args) => (await twintick(['report', 'r.json', ...args], { cwd })).status;
  assert.deepEqual(
    [await again(), await again('--size-margin=500'), await again('--allow=size')],
    [1, 0, 0],
  );
  const unasked = await measure('compare', '--base', hashes[0]);
  assert.equal(unasked.status, 0, unasked.stderr);
});

test('bisect finds the commit that made it larger', async () => {
  const found = await measure('bisect', '--good', hashes[0], '--bad=main', '--size-margin=2');
  assert.equal(found.status, 0, found.stderr);
  assert.ok(found.stdout.endsWith(`The growth came with this commit:\n${hashes[2]} Change 2\n`));
});
