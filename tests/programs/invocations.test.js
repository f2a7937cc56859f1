// What one invocation of a program is, on every target.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { digestTree } from '../../shell/cache/digest.js';
import { BROWSERS, startBrowser, Tab, whyNo } from '../page/browsers.js';
import { fileUrl, running } from '../page/suites.js';
import { BRIEFLY, out, report } from '../support/csv-report.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, twintick, whyNoBun } from '../support/twintick.js';
import { folderWithActs, programs } from './acts.js';

const FILES = { 'in.txt': 'abc\n', 'made/.keep': '', 'stdin.txt': 'from stdin' };
const cwd = folderWithActs(FILES);
const skip = whyNoBun || BROWSERS.map(whyNo).find(Boolean);
const run = (targets, args, env) =>
  report(['run', 'acts.c', '--targets', targets, ...BRIEFLY, ...out(), ...args], cwd, env);
const distinct = (values) => [...new Set(values)];

test(
  'every target does the same work, from the same files, and leaves none',
  { skip },
  async () => {
    const before = digestTree(cwd, ['.']);
    const { status, stderr, all, column } = await run('native,node,bun,chromium,firefox', [
      ...programs(`echo=acts echo 'a b' "<" é`, 'in=acts cat', 'file=acts cat stdin.txt'),
      ...programs(`edit=acts edit ${cwd}/in.txt`),
      ...['--stdin', 'stdin.txt'],
    ]);
    assert.equal(status, 0, stderr);
    assert.deepEqual([all.length, distinct(all.map((row) => row.status))], [20, ['ok']]);
    const checksums = ['echo', 'in', 'file', 'edit'].map((name) =>
      distinct(column(name, 'checksum')),
    );
    for (const own of checksums) assert.match(own.join(), /^[0-9a-f]{16}$/);
    assert.deepEqual(checksums[1], checksums[2]);
    assert.equal(distinct(checksums.flat()).length, 3);
    for (const key of ['startup_ns', 'peak_memory_bytes', 'shipped_bytes'])
      assert.ok(
        all.every((row) => row[key] > 0),
        key,
      );
    assert.equal(digestTree(cwd, ['.']), before);
  },
);

test('other output or other files are an error, unless they vary or are left out', async () => {
  const rows = programs('said=acts width', 'saved=acts width w.txt', 'clock=acts clock');
  const whole = await run('native,node', rows);
  assert.equal(whole.status, 1);
  for (const name of ['said', 'saved']) {
    assert.deepEqual(whole.column(name, 'status'), ['ok', 'error']);
    assert.match(whole.column(name, 'message')[1], /the work differs.*--checksum files/);
  }
  assert.deepEqual(whole.column('clock', 'checksum'), ['', '']);
  assert.match(whole.stderr, /clock has no checksum/);
  const files = await run('native,node', [...rows, '--checksum', 'files']);
  assert.deepEqual(
    files.all.filter((row) => row.status !== 'ok').map((row) => row.benchmark),
    ['saved'],
  );
  assert.equal((await run('native,node', [...rows, '--checksum', 'none'])).status, 0);
});

test('a time is that of main alone, and start-up is that before it', async () => {
  const rows = programs('returns=acts spin', 'exits=acts spin exit');
  const { all, stderr } = await run('native,node', rows, { SLOW_START: '1' });
  assert.equal(all.length, 4, stderr);
  for (const row of all) {
    // Its static initialiser and its exit handler spin ten times as long as main does.
    assert.ok(row.min_ns >= 30e6 && row.min_ns < 300e6, JSON.stringify(row));
    assert.ok(row.startup_ns >= 300e6, JSON.stringify(row));
  }
});

test('an exit status, a trap and a time-out are rows with the last words', { skip }, async () => {
  const rows = programs('fails=acts fail', 'traps=acts trap', 'hangs=acts hang', 'fine=acts echo');
  const { status, column } = await run('native,node,chromium', [...rows, '--timeout', '4']);
  assert.equal(status, 1);
  const causes = { fails: /^exited with status 3/, traps: /trap/, hangs: /^timed out after 4 s/ };
  for (const [name, cause] of Object.entries(causes)) {
    assert.deepEqual(column(name, 'time_ns'), ['', '', '']);
    for (const message of column(name, 'message')) {
      assert.match(message, cause);
      assert.match(message, /: first words \| last words$/);
    }
  }
  assert.deepEqual(column('fine', 'status'), ['ok', 'ok', 'ok']);
});

test('allocations and peak memory are those of the invocation', async () => {
  const { rows } = await run('native,node', [...programs('a=acts allocate'), '--allocations']);
  assert.equal(rows('a').length, 2);
  for (const row of rows('a')) {
    assert.deepEqual([Number(row.allocations), Number(row.allocated_bytes)], [7, 70e6]);
    assert.ok(row.peak_memory_bytes > 70e6 && row.peak_memory_bytes < 90e6, row.peak_memory_bytes);
  }
});

test('each time that a program prints is a row, and none is an error', async () => {
  const times = ['--times', '(?<name>\\w+): (?<time>\\S+) (?<unit>\\S+)'];
  const { all, rows } = await run('native,node', [
    ...programs('t=acts times', 'e=acts echo'),
    ...times,
  ]);
  assert.deepEqual(
    all
      .filter(({ target }) => target === 'node')
      .map((row) => [row.benchmark, Number(row.time_ns)]),
    [
      ['t/parse', 1500500],
      ['t/sum', 2e6],
      ['t/sum #2', 3000],
      ['e', 0],
    ],
  );
  for (const { message } of rows('e')) assert.match(message, /matches nothing .*: acts \| echo$/);
});

test('a large input passes in pieces', { skip }, async () => {
  const big = path.join(scratch(), 'big');
  fs.writeFileSync(big, Buffer.alloc(70e6, 'a line of 17 long'));
  const args = [...programs('cat=acts cat'), '--stdin', big, '--samples', '1'];
  const { status, column } = await run('native,node,chromium', args);
  assert.equal(status, 0);
  assert.match(distinct(column('cat', 'checksum')).join(), /^\w{16}$/);
});

test(
  'a bundle has the files of its programs, for twintick, bench.js and the page',
  { skip },
  async (t) => {
    const bundle = scratch();
    const rows = programs('edit=acts edit in.txt', 'in=acts cat');
    const inputs = ['--data', 'made', '--stdin', 'stdin.txt'];
    const built = await twintick(['build', 'acts.c', ...rows, ...inputs, '-o', bundle], { cwd });
    assert.equal(built.status, 0, built.stderr);
    const summary = (all) =>
      distinct(all.map((row) => `${row.benchmark} ${row.status} ${row.checksum}`));
    const expected = summary((await run('native', [...rows, '--stdin', 'stdin.txt'])).all);
    assert.match(expected.join(), /^edit ok \w{16},in ok \w{16}$/);
    const driven = await report(['run', bundle, '--targets', 'native,node', ...BRIEFLY], scratch());
    assert.deepEqual(summary(driven.all), expected);
    const alone = await start(path.join(bundle, 'bench.js'), ['--format', 'csv', ...BRIEFLY]).ended;
    assert.deepEqual(summary(rowsOf(alone.stdout)), expected);
    const browser = await startBrowser('chromium');
    t.after(() => browser.close());
    const tab = await Tab.open(
      browser,
      fileUrl(bundle, 'index.html') + running('--format', 'csv', ...BRIEFLY),
    );
    assert.equal(await tab.settled(), 'done');
    assert.deepEqual(summary(rowsOf(await tab.text('#report'))), expected);
  },
);

test('mistakes in the options are refused before anything is built', async () => {
  const refusals = [
    [programs('acts echo'), /write a row's name, = and a command/],
    [programs('a=acts cat < in.txt'), /no shell runs it.*--stdin FILE/],
    [programs('a=acts', 'a=acts echo'), /the row 'a' is repeated/],
    [programs('a=other'), /make the executable 'acts'/],
    [[...programs('a=acts'), '--stdin', 'absent'], /--stdin absent: no such file/],
    [[...programs('a=acts'), '--times', '(?<time>\\d+)'], /has no group name or unit/],
    [[...programs('a=acts'), '--times', '('], /--times: Invalid regular expression/],
    [[...programs('a=acts'), '--make', 'make'], /--make builds a project/],
    [['--times', 'catch2'], /--times needs a --program/],
  ];
  for (const [args, message] of refusals) {
    const { status, stderr } = await run('native', args);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /Compiling/);
  }
});
