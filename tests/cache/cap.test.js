import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheCap, cacheSize, trimCache } from '../../shell/cache/cap.js';
import { digest } from '../../shell/cache/digest.js';
import { cachePath, fillOnce, markUsed, withLock } from '../../shell/cache/entries.js';
import { scratch } from '../support/scratch.js';

const HOUR_MS = 3_600_000;
const quiet = () => {};
const left = (folders) => folders.map((folder) => fs.existsSync(folder));
const megabytes = () => Math.round(cacheSize() / 1e6);

beforeEach(() => {
  process.env.TWINTICK_CACHE = scratch();
  process.env.TWINTICK_CACHE_GB = '0';
});

function age(folder, hours) {
  const then = new Date(Date.now() - hours * HOUR_MS);
  fs.utimesSync(folder, then, then);
  return folder;
}

/** A megabyte that was last used so many hours ago. */
function entry(section, hours, name = digest(section, hours)) {
  const folder = cachePath(section, name);
  fs.mkdirSync(path.join(folder, 'inner'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'inner/bytes'), randomBytes(1e6));
  fs.writeFileSync(path.join(folder, '.ready'), '');
  return age(folder, hours);
}

// First, since the process's first mark starts the timer.
test('a process renews its marks for as long as it runs', { timeout: 10_000 }, async (t) => {
  const timers = t.mock.method(globalThis, 'setInterval');
  const folder = entry('bundles', 20);
  await markUsed(folder);
  age(folder, 20);
  const [renew, everyMs] = timers.mock.calls[0].arguments;
  assert.ok(everyMs < 12 * HOUR_MS);
  renew();
  while (Date.now() - fs.statSync(folder).mtimeMs > HOUR_MS)
    await sleep(5, 0, { signal: t.signal });
  trimCache(Infinity);
  assert.ok(fs.existsSync(folder));
});

test('the least recently used go, whatever their section, until the rest fit', () => {
  process.env.TWINTICK_CACHE_GB = '0.0025';
  const project = `projects/${digest('home')}`;
  const folders = [
    entry('objects', 20),
    entry('products', 60, `runner-${digest('runner')}`),
    entry(project, 50),
    entry(project, 30),
    entry('held', 40, 'twintick-bundle-a1B2c3'),
  ];
  assert.equal(megabytes(), 5);
  trimCache(Infinity);
  assert.deepEqual(left(folders), [true, false, false, true, false]);
  assert.deepEqual(fs.readdirSync(cachePath('products')), []);
  assert.equal(megabytes(), 2);
});

test('what is recent, just found or locked stays, even above the cap', async () => {
  const folders = [11, 20, 30, 13].map((hours) => entry('bundles', hours));
  await fillOnce(folders[1], quiet, assert.fail);
  await withLock(folders[2], quiet, async () => trimCache(Infinity));
  assert.deepEqual(left(folders), [true, true, true, false]);
});

test("toolchains and what is not twintick's are neither counted nor deleted", () => {
  const kept = [
    entry('toolchain', 99, `emscripten-${digest('4')}`),
    entry('ccache', 99),
    entry('projects', 99, 'thesis'),
  ];
  const linking = entry('workloads', 99);
  fs.symlinkSync(kept[2], path.join(linking, 'workloads'));
  fs.symlinkSync(kept[2], cachePath('workloads', digest('link')));
  age(linking, 99);
  assert.equal(megabytes(), 1);
  trimCache(Infinity);
  assert.deepEqual(left(kept.map((folder) => `${folder}/inner/bytes`)), [true, true, true]);
  assert.deepEqual(fs.readdirSync(cachePath('workloads')), [digest('link')]);
});

test('a finished entry is walked once, and a build tree again after each use', async () => {
  const [finished, tree] = [entry('bundles', 20), entry('objects', 20)];
  fs.rmSync(path.join(tree, '.ready'));
  age(tree, 20);
  assert.equal(megabytes(), 2);
  for (const folder of [finished, tree])
    fs.writeFileSync(path.join(folder, 'inner/more'), randomBytes(1e6));
  await markUsed(finished);
  assert.equal(megabytes(), 2);
  await markUsed(tree);
  assert.equal(megabytes(), 3);
});

test('without time, each command does a part; then it rests', () => {
  const folders = [40, 30, 20].map((hours) => entry('bundles', hours));
  trimCache(0);
  assert.deepEqual(left(folders), [false, true, true]);
  for (let count = 0; count < 3; count++) trimCache(0);
  assert.deepEqual(left(folders), [false, false, false]);

  const later = entry('bundles', 50);
  trimCache(Infinity);
  assert.ok(fs.existsSync(later));
});

test('builds of the last hour that there is no time to measure do not keep it from resting', () => {
  for (const hours of [0.1, 0.2, 0.3]) entry('objects', hours);
  trimCache(0);
  const later = entry('bundles', 50);
  trimCache(Infinity);
  assert.ok(fs.existsSync(later));
});

test('a damaged ledger is made anew, and no cache is made where there is none', () => {
  const folder = entry('bundles', 20);
  fs.writeFileSync(cachePath('twintick-usage.json'), '{"trimm');
  trimCache(Infinity);
  assert.ok(!fs.existsSync(folder));

  process.env.TWINTICK_CACHE = cachePath('absent');
  trimCache(Infinity);
  assert.equal(cacheSize(), 0);
  assert.ok(!fs.existsSync(cachePath()));
});

test('the cap is a number of gigabytes', () => {
  for (const text of ['5G', '-1', ' ', 'none']) {
    process.env.TWINTICK_CACHE_GB = text;
    assert.throws(cacheCap, /TWINTICK_CACHE_GB: .* is not a number/);
  }
  process.env.TWINTICK_CACHE_GB = '';
  assert.equal(cacheCap(), 5e9);
});
