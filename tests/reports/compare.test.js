import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import { bundle, fixturePath, madeRun, save } from './files.js';

const before = save('before.json', madeRun({ same: 9, gone: 1, fast: 80, slow: 0.36, drifts: 10 }));
const after = save('after.json', madeRun({ same: 9, fresh: 1, fast: 8, slow: 0.72, drifts: 12 }));

test('two files get their verdicts, the worst first, and a regression exits 1', async () => {
  const { status, stdout } = await twintick(['compare', before, after, '--format', 'csv']);
  assert.equal(status, 1);
  assert.deepEqual(
    rowsOf(stdout).map((row) => [row.benchmark, row.verdict, row.pairing]),
    [
      ['slow', 'regressed', 'unpaired'],
      ['drifts', 'inconclusive', 'unpaired'],
      ['same', 'unchanged', 'unpaired'],
      ['fast', 'improved', 'unpaired'],
      ['fresh', 'added', ''],
      ['gone', 'removed', ''],
    ],
  );
});

test('--filter applies to a file too, and only its targets are measured', async () => {
  const file = save('two.json', madeRun({ 'ffi/inline': 1, 'ffi/direct': 4 }));
  const args = ['--filter', '^ffi/direct$', '--rounds', '1', '--format', 'csv'];
  const { stdout } = await twintick(['compare', file, bundle, ...args]);
  assert.deepEqual(
    rowsOf(stdout).map((row) => [row.benchmark, row.target, row.verdict]),
    [['ffi/direct', 'native', 'inconclusive']],
  );
  const refused = await twintick(['compare', file, bundle, '--targets', 'node']);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /^[^\n]*has only native[^\n]*\n$/);
});

test('a new bundle that has lost its wasm build is not compared without it', async () => {
  const folder = scratch();
  fs.cpSync(bundle, folder, { recursive: true });
  const file = path.join(folder, 'twintick.json');
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'));
  for (const suite of manifest.suites) delete suite.wasm;
  fs.writeFileSync(file, JSON.stringify(manifest));
  const { status, stderr } = await twintick(['compare', bundle, folder, '--filter=^ffi/direct$']);
  assert.equal(status, 2);
  assert.match(stderr, /only the old side runs on node/);
});

test('too few rounds are named as the cause, and more cannot be asked of files', async () => {
  const files = [1, 10].map((ns) => save(`${ns}.json`, madeRun({ a: ns }, { rounds: 4 })));
  assert.match((await twintick(['compare', ...files])).stdout, /too few rounds to tell \(4\)/);
  const { status, stderr } = await twintick(['compare', ...files, '--samples', '9']);
  assert.equal(status, 2);
  assert.match(stderr, /--samples needs a side to measure/);
});

test('a wide margin, or a file against itself, passes', async () => {
  const wide = ['--margin', '150', '--accept', 'gone'];
  assert.equal((await twintick(['compare', before, after, ...wide])).status, 0);
  assert.equal((await twintick(['compare', fixturePath, fixturePath])).status, 0);
});

test('a saved comparison reports the same verdicts', async () => {
  const saved = save(
    'saved.json',
    (await twintick(['compare', before, after, '--format', 'json'])).stdout,
  );
  const { status, stdout } = await twintick(['report', saved]);
  assert.equal(status, 1);
  assert.equal(stdout, (await twintick(['compare', before, after])).stdout);
  assert.match(stdout, /unpaired, which is weaker/);
  assert.match(stdout, /native +~-30\.0% +4 +~\+100\.0% +slow\n/);
});

test('a format without verdicts is a usage error', async () => {
  const { status, stderr } = await twintick(['compare', before, after, '--format', 'gbench']);
  assert.equal(status, 2);
  assert.match(stderr, /--format/);
});

test('report joins files, keeping targets of one name apart', async () => {
  const rows = rowsOf((await twintick(['report', before, after, '--format', 'csv'])).stdout);
  assert.deepEqual(
    rows.filter((row) => row.benchmark === 'slow').map((r) => [r.target, r.ratio, r.pairing]),
    [
      ['native (before)', '1', ''],
      ['native (after)', '2', 'unpaired'],
    ],
  );
});
