// Nothing is installed or built that the selected rows and targets do not need.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { wholeSelection } from '../../shell/builders/demand.js';
import { coreDirectory } from '../../shell/builders/index.js';
import { listFiles } from '../../shell/cache/digest.js';
import { bundleFor } from '../../shell/commands/bundle.js';
import { resolve } from '../../shell/commands/job.js';
import { rowsOf, SUITES } from '../../shell/products/own-sources.js';
import { findTargets } from '../../shell/targets/index.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { suite } from './listed.js';

const { core } = await wholeSelection(console.error);

/** The files of the bundle that `twintick run` would measure. */
async function filesFor(...args) {
  const invocation = core.parse({ kind: 'twintick', name: 'twintick' }, ['run', ...args]);
  const job = resolve(core, invocation);
  const { folder } = await bundleFor(job, findTargets(job.columns), {});
  return listFiles(folder, '').filter((file) => !/^(\.|lib)|\.json$|^wasm\/.*\.js$/.test(file));
}

test('one built-in row takes one suite, the plain variant and no page', async () => {
  assert.deepEqual(await filesFor('--filter', '^ffi/direct$', '--targets', 'native,node'), [
    'bench.js',
    'bench_ffis',
    'wasm/ffis.plain.wasm',
  ]);
  assert.deepEqual(await filesFor('--filter', 'direct$', '--targets', 'native'), ['bench_ffis']);
});

test('a further variant is built only for a selected row, and a tab only for a browser', async () => {
  const file = path.join(scratch({ 'a.cpp': suite('', '"one"') }), 'a.cpp');
  fs.appendFileSync(file, suite('', '"pair"', '.threads(2)'));
  const plain = ['bench.js', 'wasm/a.plain.wasm'];
  assert.deepEqual(await filesFor(file, '--filter', 'one', '--targets', 'node'), plain);
  process.env.TWINTICK_CHROMIUM ??= process.execPath;
  assert.deepEqual(await filesFor(file, '--targets', 'chromium'), [
    ...plain,
    'wasm/a.threads.wasm',
    'wasm/agent.html',
  ]);
});

test('rows.txt names the benchmarks of each built-in suite', async () => {
  const args = ['run', '--list', '--all', '--targets'];
  for (const target of ['native', 'node']) {
    const { stdout, stderr } = await twintick([...args, target]);
    assert.deepEqual(
      stdout.trimEnd().split('\n').sort(),
      Object.keys(SUITES).flatMap(rowsOf).sort(),
      `write each src/workloads/*/rows.txt anew, from bench_SUITE --list --all\n${stderr}`,
    );
  }
});

test('a filter that matches no built-in row is refused before anything is set up', async () => {
  const cache = scratch();
  const built = await coreDirectory({ log: console.error });
  fs.cpSync(built, path.join(cache, 'products', path.basename(built)), { recursive: true });
  const env = { TWINTICK_CACHE: cache };
  const { status, stderr } = await twintick(['run', '--filter', 'no such row'], { env });
  assert.equal(status, 2);
  assert.match(stderr, /no benchmark matches/);
  assert.deepEqual(fs.readdirSync(cache), ['products']);
});
