// Google Benchmark's present interface, under every standard that projects use it with.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { before, test } from 'node:test';
import { packageRoot, toolchainFor } from '../../shell/toolchain/toolchain.js';
import { build, fixture, measure } from './suite.js';

const TARGETS = ['native', 'node'];
const STRICT = '-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Werror'.split(' ');
const BARE = ['-fno-exceptions', '-fno-rtti'];
const HEADERS = `benchmark_api counter export macros managers registration reporter state statistics
  sysinfo types utils`.split(/\s+/);

async function assertCompiles(variant, words, input) {
  const { compiler, env } = await toolchainFor(variant, () => {});
  const include = `-I${path.join(packageRoot, 'include')}`;
  const args = [...compiler.slice(1), '-fsyntax-only', include, ...STRICT, ...words];
  const { status, stderr } = spawnSync(compiler[0], args, { env, input, encoding: 'utf8' });
  assert.equal(status, 0, `${variant} ${words.join(' ')}:\n${stderr}`);
}

let run;
before(async () => {
  const flags = ['-std=c++11', '-fno-rtti', ...STRICT];
  run = await measure(await build([fixture('todays_google.cpp')], { flags }), TARGETS, [
    '--samples=2',
  ]);
});

test('the header compiles without a warning from C++11 to C++20', async () => {
  for (const variant of ['native', 'plain']) {
    for (const words of [['-std=c++11', ...BARE], ['-std=c++14'], ['-std=c++17'], ['-std=c++20']]) {
      await assertCompiles(variant, [...words, fixture('todays_google.cpp')]);
    }
  }
});

test("Google Benchmark's split headers can be included", async () => {
  const lines = HEADERS.map((name) => `#include <benchmark/${name}.h>\n`);
  const use =
    'BENCHMARK_EXPORT bool has() { return benchmark::CreateDefaultDisplayReporter().get(); }';
  await assertCompiles('native', ['-std=c++11', '-xc++', '-'], lines.join('') + use);
});

test('a C++11 file runs with the runner, which is C++20', () => {
  for (const target of TARGETS) {
    const paused = run.measured('barriers/paused/1/2/iterations:3', target);
    assert.deepEqual([paused.label, paused['counter:arguments']], ['barriers/paused v1.9.5', '2']);
    const sized = run.measured('sized<std::int16_t>/thrice/iterations:3', target);
    assert.equal(sized['counter:size'], '6');
    assert.equal(run.measured('Prepared<int>/reads/iterations:3', target)['counter:value'], '7');
  }
  assert.equal(run.measured('machine/iterations:3', 'native').label, os.hostname());
});

test('a ThreadRunner starts the threads', () => {
  for (const target of TARGETS) {
    for (const threads of ['1', '3']) {
      const row = run.measured(`in_team/iterations:3/manual_time/threads:${threads}`, target);
      assert.deepEqual([row['counter:members'], Number(row.median_ns)], [threads, 5e8]);
    }
    run.failed('idle_team/threads:2', target, /without running its loop/);
  }
});
