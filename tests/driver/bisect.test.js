import assert from 'node:assert/strict';
import { test } from 'node:test';
import { repository } from '../support/repository.js';
import { scratch } from '../support/scratch.js';
import { start, twintick, TWINTICK } from '../support/twintick.js';
import { BENCH, costs, FEW } from './timed-library.js';

const command = (good, bad, targets = 'native') => [
  ...['bisect', '--good', good, '--bad', bad, `--targets=${targets}`, ...FEW],
  ...['b.cpp', '--', '-Iinclude'],
];
const lastLine = ({ stdout }) => stdout.trimEnd().split('\n').at(-1);

const { folder: cwd, git, commit } = repository();
const hashes = [1000, 1001, 1002, 'does not build', 1003, 1100, 1101].map((ns, index) =>
  commit({ 'b.cpp': BENCH, ...costs(ns) }, `Change ${index} \x1b[31m`),
);

test('it steps over what does not build, goes on after Ctrl-C, and confirms the answer', async () => {
  const first = start(TWINTICK, command(hashes[0], 'main'), { cwd });
  await first.said(/Following takes\/parse\S* on native, which is at \+10\.1%/);
  first.child.kill('SIGINT');
  assert.equal((await first.ended).status, 130);

  const run = await twintick(command(hashes[0], 'main'), { cwd });
  assert.equal(run.status, 0, run.stderr);
  assert.equal(lastLine(run), `${hashes[5]} Change 5 \\u001b[31m`);
  assert.match(run.stderr, /^Comparing the ends.*\nThis was measured before/);
  assert.match(run.stderr, /Stepping over it: .*does not compile/);
  assert.match(run.stdout, /regressed.*\+9\.7%.*confirmed in \d+ fresh rounds/);
  assert.equal(git('status', '--porcelain'), '');
});

test('ends that do not differ exit 1, and their builds are reused', async () => {
  const run = await twintick(command(hashes[5], hashes[6]), { cwd });
  assert.equal(run.status, 1);
  assert.match(lastLine(run), /do not differ/);
  assert.doesNotMatch(run.stderr, /Compiling/);
});

test('ends that cannot be searched exit 2', async () => {
  for (const [good, bad, cause] of [
    ['main', hashes[0], /not an ancestor/],
    ['nope', 'main', /unknown revision 'nope'/],
    [hashes[3], 'main', /does not compile/],
  ]) {
    const { status, stderr } = await twintick(command(good, bad), { cwd });
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test('in a shallow clone it asks for the commits between the ends', async () => {
  git('tag', 'first', hashes[0]);
  const clone = repository(scratch(), ['--depth=1', `file://${cwd}`]);
  clone.git('fetch', '--depth=1', 'origin', 'tag', 'first');
  const { status, stderr } = await twintick(command('first', 'main'), { cwd: clone.folder });
  assert.equal(status, 2);
  assert.match(stderr, /in this shallow clone;.*git fetch --unshallow$/m);
});

test('a benchmark that times out only at the bad end leads to its commit', async () => {
  const { folder, commit } = repository();
  const waits = BENCH.replace('if (ns == 0)', 'while (ns < 0) pause();\nif (ns == 0)');
  const [good, culprit] = [1000, -1, -2].map((ns) =>
    commit({ 'b.cpp': `#include <unistd.h>\n${waits}`, ...costs(ns) }),
  );
  const run = await twintick(['bisect', '--timeout=0.5', ...command(good, 'main').slice(1)], {
    cwd: folder,
  });
  assert.equal(run.status, 0, run.stderr);
  assert.match(run.stdout, /timed out[^]*The failure came with this commit/);
  assert.equal(lastLine(run), `${culprit} Change`);
});

test('a slowdown that only wasm has is found inside a merged branch', async () => {
  const { folder, git, commit } = repository();
  const good = commit({ 'b.cpp': BENCH, ...costs(1000) });
  git('switch', '--create', 'topic');
  const culprit = commit(costs('sizeof(void*) == 4 ? 1100 : 1000'));
  git('switch', 'main');
  git('merge', '--no-ff', '--no-edit', 'topic');
  const run = await twintick(command(good, 'main', 'native,node'), { cwd: folder });
  assert.equal(run.status, 0, run.stderr);
  assert.equal(lastLine(run), `${culprit} Change`);
});
