// `--build`: more builds of the same sources, as columns.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { findConda } from '../../shell/toolchain/conda.js';
import { setUpEmscripten } from '../../shell/toolchain/emscripten.js';
import { skipFor } from '../support/missing.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { builds, csvOf, FEW, ratiosOf, TIMED } from './suites.js';

const BOTH = '--targets=native,node';
const ONCE = ['--samples=2', '--iterations=4', '--rounds=1'];
const cwd = scratch({ 'timed.cpp': TIMED });
const saved = (folder) => JSON.parse(fs.readFileSync(path.join(folder, 'r.json'), 'utf8'));

test('each build is a column on each target, and any of them can be the baseline', async () => {
  const label = '<b>$(touch x)|';
  const args = ['run', 'timed.cpp', BOTH, ...FEW, ...builds('usual=', `${label}=-DNS=3000`)];
  const rows = await csvOf([...args, '--out=r.json'], cwd);
  assert.deepEqual(ratiosOf(rows), [
    'native usual 1.00',
    `native ${label} 3.00`,
    'node usual 1.00',
    `node ${label} 3.00`,
  ]);
  assert.equal(rows[3].pairing, 'paired');
  assert.ok(rows[3].ratio_low && rows[3].ratio_high);
  assert.ok(!fs.existsSync(path.join(cwd, 'x')));

  const again = await csvOf(['report', 'r.json', `--baseline=node/${label}`], cwd);
  assert.equal(ratiosOf(again)[0], 'native usual 0.33');
  const { stdout } = await twintick(['report', 'r.json', '--baseline=node'], { cwd });
  assert.match(stdout, /over that of node\/usual/);
  assert.match(stdout, /Compiler flags \(node\/<b>.*-DNS=3000/);
  assert.match(stdout, /Link flags \(node\/usual.*: -O3 .*-sSTACK_SIZE=8MB/);
});

test('a build that fails costs its own columns, on the side where it fails', async () => {
  const failing = builds('broken=-DNS=(', 'usual=', 'half=-sNO_SUCH_SETTING=1');
  const rows = await csvOf(['run', 'timed.cpp', BOTH, ...ONCE, ...failing], cwd, 1);
  assert.deepEqual(ratiosOf(rows), [
    'native broken error',
    'native usual 1.00',
    'native half 1.00',
    'node broken error',
    'node usual 1.00',
    'node half error',
  ]);
  assert.match(rows[0].message, /does not build.*error: /);
  assert.match(rows[5].message, /SUCH_SETTING/);

  const all = await twintick(['run', 'timed.cpp', '--targets=native', '--build=a=-DNS=('], { cwd });
  assert.equal(all.status, 2);
  assert.match(all.stderr, /error: [^]*every --build has failed/);
});

test('bad input is refused before anything is built', async () => {
  for (const [args, cause] of [
    [builds('first=-O1'), /label 'first' is repeated/],
    [builds('-O2'), /start with a label/],
    [builds('CXX=clang++'), /start with a label/],
    [builds('a=O2'), /neither a compiler flag/],
    [builds("a='-O2"), /ends inside a quote/],
    [builds('a=CXX=no-such-compiler'), /'no-such-compiler' was not found/],
    [builds('a=EMSDK=nowhere'), /nowhere: has no emcc/],
    [builds('a=REV=main'), /git/],
    [builds('a=REV='), /REV= needs a value/],
    [builds('a=CMAKE:FAST=ON'), /CMAKE: needs a project/],
    [['--baseline=native/other'], /not among the targets \(native, native\/first/],
  ]) {
    const given = ['run', 'timed.cpp', BOTH, ...builds('first=-DNS=7'), ...args];
    const { status, stderr } = await twintick(given, { cwd });
    assert.equal(status, 2, stderr);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /Compiling/);
  }
});

test("REV= builds a revision's headers, and compare gives a verdict in each build", async () => {
  const { folder, commit } = repository();
  const first = commit({ 'timed.cpp': TIMED, 'cost.h': '#define NS (2000 * SCALE)\n' });
  writeFiles(folder, { 'cost.h': '#define NS (1000 + 1000 * SCALE)\n' });
  const common = ['timed.cpp', '--targets=native', ...FEW];
  const revisions = builds('then=REV=main -DSCALE=2', 'now=-DSCALE=2');
  const rows = await csvOf(['run', ...common, ...revisions], folder);
  assert.deepEqual(ratiosOf(rows), ['native then 1.00', 'native now 0.75']);
  assert.equal(rows[0].commit, first);

  const scales = builds('one=-DSCALE=1', 'two=-DSCALE=2');
  const verdicts = await csvOf(['compare', '--base=main', ...common, ...scales], folder);
  assert.deepEqual(ratiosOf(verdicts, ['target', 'build', 'verdict']), [
    'native one unchanged 1.00',
    'native two improved 0.75',
  ]);
});

test("CMAKE: sets a project's option", async () => {
  const folder = scratch({
    'p/timed.cpp': TIMED,
    'p/CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
      project(p CXX)
      find_package(twintick REQUIRED)
      set(COST 1000 CACHE STRING "")
      twintick_add_suite(timed SOURCES timed.cpp)
      target_compile_definitions(bench_timed PRIVATE NS=\${COST})
      target_link_options(bench_timed PRIVATE -Wl,--gc-sections)`,
  });
  const both = builds('a=', 'b=CMAKE:COST=4000');
  const args = ['run', 'p', '--targets=native', ...ONCE, ...both, '--out=r.json'];
  const rows = await csvOf(args, folder);
  assert.deepEqual(ratiosOf(rows), ['native a 1.00', 'native b 4.00']);
  assert.match(saved(folder).targets[1].modules[0].link_flags, /-Wl,--gc-sections/);
  assert.ok(rows[1].code_bytes > 0 && +rows[1].code_bytes < +rows[1].shipped_bytes);
});

test('a built-in suite takes the flags of a build', async () => {
  const args = ['run', '--filter=^ffi/direct$', '--targets=native', ...ONCE, '--out=r.json'];
  const rows = await csvOf([...args, ...builds('usual=', 'small=-Os')], cwd);
  const levels = saved(cwd).targets.map(({ environment }) => environment.flags.split(' ')[0]);
  assert.deepEqual(levels, ['-O3', '-Os']);
  assert.ok(+rows[1].code_bytes < +rows[0].code_bytes);
});

const REPORTING = `
  #include <twintick/twintick.h>
  #include <stdexcept>
  #include <string>
  static void throws(twintick::State& state) {
    std::string label;
    for (auto _ : state) {
      try { throw std::runtime_error("caught"); } catch (const std::exception& e) { label = e.what(); }
    }
  #ifdef __wasm_simd128__
    label += " simd";
  #endif
  #ifdef __wasm_exception_handling__
    label += " wasm-exceptions";
  #endif
    state.label(label);
  }
  TWINTICK_BENCHMARK("throws", throws);
  TWINTICK_BENCHMARK("escapes", [](twintick::State&) { throw std::runtime_error("loose"); });`;

test("SIMD and wasm's exceptions can be turned off", async () => {
  const folder = scratch({ 'r.cpp': REPORTING });
  const both = builds('usual=', 'old=-mno-simd128 -fexceptions');
  const args = ['run', 'r.cpp', '--targets=node', ...ONCE, ...both, '--out=r.json'];
  const rows = await csvOf(args, folder, 1);
  assert.deepEqual(
    rows.map(({ label, message }) => label || message),
    ['caught simd wasm-exceptions', 'caught', ...Array(2).fill('uncaught exception: loose')],
  );
  const { environment, modules } = saved(folder).targets[1];
  for (const flags of [environment.flags, modules[0].link_flags]) {
    assert.match(flags, /-fexceptions/);
    assert.doesNotMatch(flags, /-msimd128|-fwasm-exceptions/);
  }
});

const skip = skipFor(!findConda() && 'libc++ comes from conda-forge, which needs micromamba');
test("CXX=sdk builds natively with Emscripten's clang and libc++", { skip }, async () => {
  await csvOf(['run', 'timed.cpp', BOTH, ...ONCE, '--build=same=CXX=sdk', '--out=r.json'], cwd);
  const [native, node] = saved(cwd).targets.map(({ environment }) => environment);
  assert.equal(/clang \d+/.exec(native.compiler)[0], /clang \d+/.exec(node.compiler)[0]);
  assert.match(native.standard_library, /^libc\+\+/);
});

test('the Emscripten of EMSDK= is the one that is used, or the run is refused', async () => {
  const old = scratch({ 'upstream/emscripten/emcc': '#!/bin/sh\necho "emcc (x) 3.1.6"\n' });
  const args = ['run', 'timed.cpp', '--targets=node', ...ONCE];
  const refused = await twintick([...args, `--build=a=EMSDK=${old}`], { cwd });
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /3\.1\.6 is older than 4/);

  const { root } = await setUpEmscripten(() => {});
  const rows = await csvOf([...args, `--build=a=EMSDK=${root}`], cwd);
  assert.deepEqual(ratiosOf(rows), ['node a 1.00']);
});
