import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { builtInBundle } from '../../shell/builders/index.js';
import { descendants, survivors } from '../support/processes.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, TWINTICK, twintick } from '../support/twintick.js';

const dist = await builtInBundle({
  suites: ['ffis'],
  variants: ['native', 'plain'],
  log: console.error,
});
const ONE_ROW = ['--filter', '^ffi/direct$', '--format', 'csv'];

test('Ctrl-C ends every child and browser, and reports and saves what was measured', async () => {
  const run = start(TWINTICK, ['run', ...ONE_ROW, '--rounds', '500', '--out', 'saved.json']);
  await run.said(/^ffi\/direct /m);
  const family = descendants(run.child.pid);
  assert.ok(family.some(({ name }) => /chrom/.test(name)));
  assert.ok(family.some(({ name }) => /firefox/.test(name)));
  run.child.kill('SIGINT');
  const { status, stdout, cwd } = await run.ended;
  assert.equal(status, 130);
  assert.deepEqual(
    rowsOf(stdout).map((row) => row.status),
    ['ok', 'ok', 'ok', 'ok'],
  );
  assert.deepEqual(await survivors(family), []);
  assert.match((await twintick(['report', 'saved.json'], { cwd })).stdout, /interrupted/i);
});

for (const program of ['bench_ffis', 'bench.js']) {
  test(`Ctrl-C of ${program} keeps its samples`, async () => {
    const run = start(path.join(dist, program), [...ONE_ROW, '--samples', '1000000']);
    await setTimeout(program === 'bench.js' ? 5000 : 1500);
    run.child.kill('SIGINT');
    const { status, stdout } = await run.ended;
    assert.equal(status, 130);
    assert.ok(rowsOf(stdout)[0].samples > 0);
  });
}

test('a browser that dies costs the row that it was on, and comes back for the next', async () => {
  const rows = ['--filter', '^ffi/(direct|pointer)$', '--format', 'csv', '--samples', '300'];
  const run = start(TWINTICK, ['run', '--targets', 'native,chromium', ...rows, '--rounds', '3']);
  await run.said(/^ffi\/(direct|pointer) .*\nffi\//m);
  await setTimeout(900);
  const browser = descendants(run.child.pid).find(({ name }) => /chrom/.test(name));
  process.kill(browser.pid, 'SIGKILL');
  const { status, stdout } = await run.ended;
  assert.equal(status, 1);
  const failed = rowsOf(stdout).filter((row) => row.status === 'error');
  assert.ok(failed.length > 0 && failed.every((row) => row.target === 'chromium'));
  assert.match(failed[0].message, /browser/);
  assert.ok(rowsOf(stdout).every((row) => row.target !== 'native' || row.rounds === '3'));
});

test('a browser that cannot start gives error rows, and the rest goes on', async () => {
  const folder = scratch({ chromium: '#!/bin/sh\nexit 1\n' });
  const env = { TWINTICK_CHROMIUM: path.join(folder, 'chromium') };
  const args = ['run', '--targets', 'native,chromium', ...ONE_ROW, '--rounds', '1'];
  const { status, stdout } = await twintick(args, { env });
  assert.equal(status, 1);
  assert.deepEqual(
    rowsOf(stdout).map((row) => row.status),
    ['ok', 'error'],
  );
});

test('Ctrl-C ends a browser that hangs as it starts', async () => {
  const folder = scratch({ chromium: '#!/bin/sh\nexec sleep 600\n' });
  const env = { TWINTICK_CHROMIUM: path.join(folder, 'chromium') };
  const run = start(TWINTICK, ['run', '--targets', 'chromium', ...ONE_ROW], { env });
  let family = [];
  while (!family.some(({ name }) => name === 'sleep')) {
    await setTimeout(200);
    family = descendants(run.child.pid);
  }
  run.child.kill('SIGINT');
  assert.equal((await run.ended).status, 130);
  assert.deepEqual(await survivors(family), []);
});

test('a failed save leaves the old file whole, and still prints the report', async () => {
  for (const program of [`${dist}/bench_ffis`, `${process.execPath} ${dist}/bench.js`]) {
    const cwd = scratch({
      'old.json': 'precious',
      // A limit on the size of files stands in for a full disk.
      limited: `#!/bin/bash\ntrap '' XFSZ\nulimit -f 1\nexec ${program} "$@"\n`,
    });
    const args = [...ONE_ROW, '--out', 'old.json'];
    const { status, stdout, stderr } = await start(`${cwd}/limited`, args, { cwd }).ended;
    assert.equal(status, 2);
    assert.match(stderr, /old\.json: cannot write it: file too large/i);
    assert.equal(rowsOf(stdout)[0].status, 'ok');
    assert.equal(fs.readFileSync(path.join(cwd, 'old.json'), 'utf8'), 'precious');
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['limited', 'old.json']);
  }
});
