import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { BENCH, costs, FEW } from '../driver/timed-library.js';
import { repository } from '../support/repository.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, twintick, TWINTICK } from '../support/twintick.js';
import { linesOf, validate } from './files.js';

const command = (from, ...more) => [
  ...['history', '--from', from, '--targets=native', ...FEW, '--format=csv'],
  ...[...more, 'b.cpp', '--', '-Iinclude'],
];

const { folder: cwd, commit } = repository();
const file = path.join(cwd, 'twintick-history.jsonl');
const hashes = [
  commit({ 'b.cpp': BENCH, ...costs(1000) }),
  commit(costs('does not build')),
  commit(costs(1100), 'Slow down'),
  commit({ 'NOTES.txt': 'Nothing that is built' }),
];

test('it measures what the file lacks, and goes on after Ctrl-C', async () => {
  const first = start(TWINTICK, command(hashes[0], '--to=HEAD^'), { cwd });
  await first.said(/Commit 2 of 3/);
  first.child.kill('SIGINT');
  assert.equal((await first.ended).status, 130);
  fs.appendFileSync(file, '{"format_version":1,"crea');

  const run = await twintick(command(hashes[0]), { cwd });
  assert.equal(run.status, 0, run.stderr);
  assert.doesNotMatch(run.stderr, /every benchmark/);
  const rows = rowsOf(run.stdout).filter(({ benchmark }) => /parse/.test(benchmark));
  assert.deepEqual(
    rows.map((row) => [row.commit, row.basis, row.ratio && (+row.ratio).toFixed(2), row.finding]),
    [
      [hashes[0], 'measured', '1.00', ''],
      [hashes[1], 'gap', '', ''],
      [hashes[2], 'measured', '1.10', 'step'],
      [hashes[3], 'same_build', '1.10', ''],
    ],
  );
  assert.match(rows[1].reason, /^does not build: [^/]*error/);
  assert.ok(rows[3].code_bytes > 1000);
  assert.equal(rows[3].allocations, '0');

  const before = fs.readFileSync(file, 'utf8');
  for (const line of linesOf(before).filter((each) => each.endsWith('}')))
    assert.ok(validate(JSON.parse(line)), line);
  const again = await twintick(command(hashes[0]), { cwd });
  assert.equal(again.stdout, run.stdout);
  assert.match(again.stderr, /^note: .*passed over 1 line cut short or damaged\.\n$/);
  assert.equal(fs.readFileSync(file, 'utf8'), before);
});

test("a failure's reason names its file as the repository does", async () => {
  const { folder, commit: add } = repository();
  const first = add({ 'b.cpp': BENCH.replace('"it is broken"', '__FILE__'), ...costs(1000) });
  add(costs(0));
  const run = await twintick(command(first), { cwd: folder });
  const gaps = rowsOf(run.stdout).filter(({ basis }) => basis === 'gap');
  assert.deepEqual(
    gaps.map(({ reason }) => reason),
    ['b.cpp'],
    run.stderr,
  );
});

test("a commit that changes only a program's input is measured", async () => {
  const { folder, commit: add } = repository();
  const first = add({
    Makefile: 'tell: tell.c\n\t$(CC) $(CFLAGS) -o tell tell.c\n',
    'tell.c': `#include <stdio.h>
      int main(int count, char** words) {
        int us = 0;
        return fscanf(fopen(words[count - 1], "r"), "%d", &us) != 1 || !printf("work: %d us", us);
      }`,
    'input.txt': '100',
  });
  add({ 'input.txt': '150' });
  add({ 'NOTES.txt': 'Nothing that is read' });
  add({}, 'The last commit is always compared with the first');
  const program = ['--make=make', '--program=tell=tell input.txt'];
  const times = '--times=(?<name>\\w+): (?<time>\\d+) (?<unit>us)';
  const options = ['--from', first, '--targets=native', '--rounds=6', '--format=csv'];
  const run = await twintick(['history', ...options, ...program, times, '.'], { cwd: folder });
  assert.deepEqual(
    rowsOf(run.stdout).map(({ basis, ratio, finding }) => [basis, (+ratio).toFixed(2), finding]),
    [
      ['measured', '1.00', ''],
      ['measured', '1.50', 'step'],
      ['same_build', '1.50', ''],
      ['measured', '1.50', ''],
    ],
    run.stderr,
  );
});

test('what cannot be measured exits 2, and leaves no file', async () => {
  const shallow = repository(scratch(), ['--depth=1', pathToFileURL(cwd).href]).folder;
  const elsewhere = ['--file', path.join(scratch(), 'new.jsonl')];
  for (const [args, cause, folder = cwd] of [
    [command('main', '--to', hashes[0], ...elsewhere), /--from 'main' is not an ancestor of --to/],
    [command(hashes[0], ...elsewhere), /this clone is shallow/, shallow],
    [command(hashes[1], '--to', hashes[1], ...elsewhere), /twintick: does not build/],
    [command(hashes[0], '--file=absent/new.jsonl'), /new\.jsonl: cannot write it/],
    [['history', '--from=main', '--rounds=5', 'b.cpp'], /needs 6 or more/],
    [['history', '--from=main'], /needs the sources/],
    [['history', ...elsewhere], /no such file; start it with/],
  ]) {
    const run = await twintick(args, { cwd: folder });
    assert.equal(run.status, 2, run.stderr);
    assert.match(run.stderr, cause);
    assert.ok(!fs.existsSync(elsewhere[1]));
  }
});
