import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { scratch, writeFiles } from '../support/scratch.js';
import { start, twintick, TWINTICK } from '../support/twintick.js';
import { until } from '../toolchain/processes.js';
import { listed, project, suite } from './listed.js';

const SUITE = `#include <benchmark/benchmark.h>
#include "time.inc"
static void work(benchmark::State& state) {
  for (auto _ : state) state.SetIterationTime(MICROSECONDS * 1e-6);
}
BENCHMARK(work)->UseManualTime();
`;
const lasting = (microseconds) => `#define MICROSECONDS ${microseconds}\n`;

// Builds the core and the runner, for which the tests do not wait.
await listed(scratch({ 'a.cpp': suite('', '"a"') }), ['a.cpp']);

/** `next(pattern)` waits until it has printed that and is watching again. */
function watching(t, cwd, source, command = 'run') {
  const quick = ['--targets', 'native', '--rounds', '1', '--samples', '3', '--iterations', '2'];
  const run = start(TWINTICK, [command, source, '--watch', ...quick, '--', '-Iinc'], { cwd });
  t.after(() => run.child.kill());
  let output = '';
  for (const stream of [run.child.stdout, run.child.stderr]) {
    stream.on('data', (text) => (output += text));
  }
  const next = async (expected) => {
    const done = () => output.includes('Watching for changes') && expected.test(output);
    await until(() => done() || run.child.exitCode !== null, expected, 60).catch(() => {});
    assert.match(output, expected);
    output = '';
  };
  return { ...run, next };
}

test('explain --watch explains every save', async (t) => {
  const spinning = (name) => `#include <twintick/twintick.h>
static volatile int steps = 20000000;
static void ${name}() { for (int left = steps; left > 0; --left) twintick::clobber(); }
static void work(twintick::State& state) { for (auto _ : state) ${name}(); }
TWINTICK_BENCHMARK("work", work);
`;
  const cwd = scratch({ 'a.cpp': spinning('before') });
  const { next } = watching(t, cwd, 'a.cpp', 'explain');
  await next(/^before +a\.cpp:3 /m);
  writeFiles(cwd, { 'a.cpp': spinning('after') });
  await next(/^after +a\.cpp:3 /m);
});

test('--watch runs on every save, shows the change, and survives errors', async (t) => {
  const cwd = scratch({ 'a.cpp': SUITE, 'inc/time.inc': '#error not yet\n' });
  const { child, ended, next } = watching(t, cwd, 'a.cpp');
  await next(/does not compile for native:.*not yet/s);
  writeFiles(cwd, { 'inc/time.inc': lasting(10) });
  await next(/work\S* +10\.0 us/);

  // As many editors save.
  writeFiles(cwd, { 'inc/draft': lasting(30) });
  fs.renameSync(`${cwd}/inc/draft`, `${cwd}/inc/time.inc`);
  await next(/work.* 10\.0 us +30\.0 us +\+200\.0%/);

  writeFiles(cwd, { 'a.cpp': `#include "new.h"\n${SUITE}` });
  await next(/new\.h: No such file/);
  writeFiles(cwd, { 'new.h': '', 'time.inc': lasting(15) });
  await next(/work.* 30\.0 us +15\.0 us +-50\.0%/);

  child.kill('SIGINT');
  const { status, stderr } = await ended;
  assert.equal(status, 130);
  assert.equal(stderr.match(/Results saved/g).length, 3);
});

test("--watch follows a project's CMake files", async (t) => {
  const cwd = scratch({ 'a.cpp': SUITE, 'inc/time.inc': '', 'CMakeLists.txt': project('oops(') });
  const { next } = watching(t, cwd, '.');
  await next(/CMake cannot configure it/);
  writeFiles(cwd, {
    'CMakeLists.txt': project('target_compile_definitions(bench_mine PRIVATE MICROSECONDS=20)'),
  });
  await next(/work\S* +20\.0 us/);
});

test('--watch is refused where nothing is built', async () => {
  const { status, stderr } = await twintick(['run', '--watch']);
  assert.equal(status, 2);
  assert.match(stderr, /--watch needs source files/);
});
