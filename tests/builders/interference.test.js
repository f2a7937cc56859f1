// What happens to a build, or to a bundle, while it is in use.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { cachePath } from '../../shell/cache/entries.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, start, twintick, TWINTICK } from '../support/twintick.js';
import { isAlive, until } from '../toolchain/processes.js';
import { listed, suite } from './listed.js';

// While `stall` exists the assembler waits: the source has been read, and the object is not written.
const ASSEMBLER = `#!/bin/sh
for word; do [ "$last" = -o ] && output=$word; last=$word; done
if [ -e stall ] && [ "\${output##*/}" = 0.o ]; then
  echo "$output" > object
  echo $$ > pid.part && mv pid.part pid
  while [ -e stall ]; do sleep 0.05; done
fi
exec as "$@"
`;
const FLAGS = ['--native-flags=-Bbin/'];

/** A build that has stalled in the assembler. */
async function stalledBuild() {
  const cwd = scratch({
    'a.cpp': suite('', '"old"'),
    'bin/as': ASSEMBLER,
    stall: '',
  });
  const build = start(TWINTICK, ['run', 'a.cpp', '--list', '--targets', 'native', ...FLAGS], {
    cwd,
  });
  await until(() => fs.existsSync(`${cwd}/pid`) || build.child.exitCode !== null, 'as', 300);
  const [pid, object] = ['pid', 'object'].map((name) =>
    fs.readFileSync(`${cwd}/${name}`, 'utf8').trim(),
  );
  return { cwd, pid, object, ...build };
}

for (const signal of ['SIGTERM', 'SIGHUP', 'SIGKILL']) {
  test(`the compiler does not outlive ${signal}`, async () => {
    const { child, pid } = await stalledBuild();
    child.kill(signal);
    await until(() => !isAlive(pid), 'the compiler to end');
  });
}

test('a file that is saved while it compiles is compiled again before anything runs', async () => {
  const { cwd, ended } = await stalledBuild();
  writeFiles(cwd, { 'a.cpp': suite('', '"new"') });
  fs.rmSync(`${cwd}/stall`);
  assert.equal((await ended).stdout, 'new\n');
});

test('an object that a compiler from an earlier run overwrites is not used', async () => {
  const { cwd, object, ended } = await stalledBuild();
  assert.ok(object.startsWith(cachePath()));
  fs.rmSync(`${cwd}/stall`);
  assert.equal((await ended).stdout, 'old\n');
  const oldObject = fs.readFileSync(object);
  writeFiles(cwd, { 'a.cpp': suite('', '"new"') });
  assert.equal((await listed(cwd, ['a.cpp', ...FLAGS])).name, 'new');
  fs.writeFileSync(object, oldObject);
  assert.equal((await listed(cwd, ['a.cpp', ...FLAGS])).name, 'new');
});

// Each process says which build it is. A native one waits while the file that GATE names is there;
// a module would wait for ever, since it keeps a file that it has once seen.
const TELLING = `#include <twintick/twintick.h>
#include <unistd.h>
#include <cstdio>
TWINTICK_BENCHMARK("a", [](twintick::State& state) {
  std::fprintf(stderr, "build %d\\n", BUILD);
#ifndef __EMSCRIPTEN__
  while (access(GATE, F_OK) == 0) usleep(1000);
#endif
  for (auto _ : state) twintick::clobber();
  state.checksum(BUILD);
});
`;
const QUICK = ['--samples', '2', '--iterations', '1', '--format', 'csv', '--out', 'results.json'];

async function buildBundle(cwd, number) {
  const flags = [`-DBUILD=${number}`, `-DGATE="${cwd}/gate"`];
  const built = await twintick(['build', 'a.cpp', '-o', 'out', '--', ...flags], { cwd });
  assert.equal(built.status, 0, built.stderr);
}

test('a run keeps the bundle that it started with, and needs no execute bits', async () => {
  const cwd = scratch({ 'a.cpp': TELLING, gate: '' });
  await buildBundle(cwd, 1);
  fs.chmodSync(`${cwd}/out/bench`, 0o644);
  const args = ['run', 'out', '--targets', 'native,node', '--rounds', '3', '--timeout', '600'];
  const { said, ended } = start(TWINTICK, [...args, ...QUICK], { cwd });
  await said(/build 1/);
  await buildBundle(cwd, 2);
  fs.rmSync(`${cwd}/gate`);
  const { status, stdout, stderr } = await ended;
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /build 2/);
  assert.deepEqual(
    rowsOf(stdout).map((row) => [row.rounds, Number(`0x${row.checksum.replace('0x', '')}`)]),
    [
      ['3', 1],
      ['3', 1],
    ],
  );

  const alone = start(`${cwd}/out/bench.js`, ['--rounds', '4', ...QUICK], { cwd });
  await alone.said(/build 2/);
  fs.rmSync(`${cwd}/out`, { recursive: true });
  const [row] = rowsOf((await alone.ended).stdout);
  assert.deepEqual([row.status, row.rounds], ['ok', '4']);
});

test('a bundle whose build was cut short is refused', async () => {
  const cwd = scratch({
    'twintick.json': '{"bundle_version": 2, "suites": [{"name": "a", "native": "bench"}]}',
    '.twintick-files.json': '{"bench": "", "twintick.json": ""}',
  });
  const { status, stderr } = await twintick(['run', cwd, '--targets', 'native']);
  assert.equal(status, 2);
  assert.match(stderr, /a build has written only a part of it/);
});

test('so is a bundle of another version', async () => {
  for (const bundle_version of [1, 3]) {
    const manifest = { bundle_version, suites: [{ name: 'a', native: 'bench' }] };
    const cwd = scratch({ 'twintick.json': JSON.stringify(manifest) });
    const { status, stderr } = await twintick(['run', cwd, '--targets', 'native']);
    assert.equal(status, 2);
    assert.match(stderr, /another version of twintick built this bundle; build it again/);
  }
});
