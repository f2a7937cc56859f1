import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import { listed, project, suite } from './listed.js';

const QUICK = ['--rounds', '1', '--samples', '2', '--iterations', '2', '--out', 'results.json'];

async function measured(cwd, source, ...args) {
  const options = ['--targets', 'native,node', '--format', 'csv', ...QUICK];
  const run = await twintick(['run', ...[source].flat(), ...options, ...args], { cwd });
  assert.equal(run.status, 0, run.stderr);
  const { targets } = JSON.parse(fs.readFileSync(path.join(cwd, 'results.json'), 'utf8'));
  const flags = Object.fromEntries(
    targets.map(({ name, environment }) => [name, environment.flags]),
  );
  return { ...run, flags, rows: rowsOf(run.stdout) };
}

const STRICT = `#include <benchmark/benchmark.h>
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(__wasm_simd128__)
#error a flag has not arrived
#endif
#ifdef __EMSCRIPTEN__
static_assert(SIDE == 2);
#else
static_assert(SIDE == 1);
#endif`;

for (const source of ['a.cpp', '.']) {
  test(`each compiler gets the flags that it knows, and its own (${source})`, async () => {
    const cwd = scratch({ 'a.cpp': suite(STRICT, 'NAME'), 'CMakeLists.txt': project() });
    const own = ['--native-flags', `-DSIDE=1 '-DNAME="a b"'`, '--wasm-flags', '-DSIDE=2'];
    const shared = [
      '-fno-exceptions',
      '-mno-simd128',
      '-fipa-pta',
      '-fno-vectorize',
      '-DNAME="a b"',
    ];
    const { rows, flags, stderr } = await measured(cwd, source, ...own, '--', ...shared);
    assert.deepEqual(
      rows.map((row) => `${row.benchmark} ${row.target} ${row.status}`),
      ['a b native ok', 'a b node ok'],
    );
    assert.match(stderr, /native build, being wasm only: -mno-simd128 -fno-vectorize$/m);
    assert.match(stderr, /wasm build, being native only: -fipa-pta$/m);
    assert.match(flags.native, /-fno-exceptions -fipa-pta /);
    assert.match(flags.node, /-fno-vectorize/);
    assert.doesNotMatch(flags.native, /-fno-vectorize/);
    for (const text of Object.values(flags)) assert.ok(text.includes(`'-DNAME="a b"'`), text);
  });
}

test("a flag that no compiler knows is the compiler's error", async () => {
  const cwd = scratch({ 'a.cpp': suite('', '"a"') });
  const args = ['run', 'a.cpp', '--targets', 'native', '--', '-fno-such-thing'];
  const { status, stderr } = await twintick(args, { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /does not compile for native:\n.*-fno-such-thing/);
});

test('C sources are compiled as C, each language with its own standard', async () => {
  const cwd = scratch({
    'lib.c': `#include <stdlib.h>
      _Static_assert(__STDC_VERSION__ == 201112L && sizeof('a') == sizeof(int), "");
      const char* name(void) { char* new = calloc(2, 1); *new = 'c'; return new; }`,
    'A.CPP': suite(
      'extern "C" const char* name();\nstatic_assert(__cplusplus == 201703);',
      'name()',
    ),
  });
  const flags = ['--', '-std=c11', '-std=c++17', '-fno-rtti', '-Werror'];
  const { rows } = await measured(cwd, ['lib.c', 'A.CPP'], ...flags);
  assert.deepEqual(
    rows.map((row) => `${row.benchmark} ${row.status}`),
    ['c ok', 'c ok'],
  );
});

test('compare takes .CPP for C++', async () => {
  const cwd = scratch({ 'A.CPP': suite('', '"a"') });
  assert.equal((await listed(cwd, ['A.CPP'])).name, 'a');
  const args = ['compare', 'A.CPP', 'A.CPP', '--targets', 'native', '--format', 'csv', ...QUICK];
  const { stdout, stderr } = await twintick(args, { cwd });
  assert.equal(rowsOf(stdout)[0]?.benchmark, 'a', stderr);
});
