import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { buildSuite } from '../../shell/builders/index.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { manifestOf, quickRows, runIn } from '../support/bundle.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { suite } from './listed.js';

const AWKWARD = `é t$x;#'&(a) [b]`;
const log = () => {};

function enter(files) {
  const folder = path.join(scratch(), AWKWARD);
  writeFiles(folder, files);
  process.chdir(folder);
  return folder;
}

test('the single-file example gives the same checksums natively and under Node, from a moved bundle', async () => {
  const folder = enter({
    [`${AWKWARD}.cpp`]: fs.readFileSync(
      path.join(packageRoot, 'examples/single-file/sort.cpp'),
      'utf8',
    ),
  });
  const request = { sources: [`${AWKWARD}.cpp`], output: 'out' };
  await buildSuite({ ...request, log });
  await buildSuite({ ...request, log: assert.fail });

  const moved = path.join(scratch({ 'package.json': '{"type":"module"}' }), 'moved');
  fs.renameSync(path.join(folder, 'out'), moved);
  assert.deepEqual(Object.keys(manifestOf(moved).suites[0].wasm), ['plain']);
  assert.ok(fs.existsSync(path.join(moved, 'index.html')));
  const [native, node] = ['bench', 'bench.js'].map((program) =>
    quickRows(moved, program, [], { env: {} }).map((row) => [
      row.benchmark,
      row.status,
      row.checksum,
    ]),
  );
  assert.deepEqual(
    native.map(([name, status]) => `${name} ${status}`),
    ['sort/1000 ok', 'sort/100000 ok'],
  );
  assert.match(native[0][2], /[1-9a-f]/);
  assert.deepEqual(node, native);
});

test('a changed header, flag or library is noticed, and nothing else is compiled again', async () => {
  enter({
    'a.cpp': suite('#include "name.h"\nconst char* tail();', 'std::string(HEAD) + FLAG + tail()'),
    [`${AWKWARD}/name.h`]: '#define HEAD "one"',
  });
  const makeLibrary = (tail) => {
    writeFiles('.', { 'tail.cpp': `const char* tail() { return "${tail}"; }` });
    execFileSync('c++', ['-c', 'tail.cpp']);
    execFileSync('ar', ['rcs', 'libtail.a', 'tail.o']);
  };
  const build = async (flag) => {
    const lines = [];
    const flags = ['-I', AWKWARD, `-DFLAG="${flag}"`, '-L.', '-ltail'];
    const bundle = await buildSuite({
      sources: ['a.cpp'],
      flags,
      kinds: ['native'],
      log: (line) => lines.push(line),
    });
    return [
      runIn(bundle, 'bench', ['--list']).trim(),
      lines.some((line) => line.startsWith('Compiling')),
    ];
  };

  makeLibrary('x');
  assert.deepEqual(await build(' $a; '), ['one $a; x', true]);
  assert.deepEqual(await build(' $a; '), ['one $a; x', false]);
  writeFiles(AWKWARD, { 'name.h': '#define HEAD "two"' });
  assert.deepEqual(await build(' $a; '), ['two $a; x', true]);
  assert.deepEqual(await build('-'), ['two-x', true]);
  makeLibrary('y');
  assert.deepEqual(await build('-'), ['two-y', false]);
});

test("results state the suite's real flags, and a user's shared library travels with it", async () => {
  const folder = enter({
    'a.cpp': suite('const char* name();', 'name()'),
    'name.cpp': 'const char* name() { return "shared"; }',
  });
  execFileSync('c++', ['-shared', '-fPIC', 'name.cpp', '-o', 'libname.so']);
  const flags = ['-O1', '-fno-unroll-loops', '-Iinclude', 'libname.so'];
  const bundle = await buildSuite({ sources: ['a.cpp'], flags, kinds: ['native'], log });
  fs.rmSync(path.join(folder, 'libname.so'));
  const results = runIn(bundle, 'bench', ['--samples', '2', '--format', 'json']);
  assert.match(results, /"shared"/);
  assert.match(results, /"-O1 [^"]*-fno-unroll-loops/);
  assert.doesNotMatch(results, /-O3|-Iinclude/);
});

test('native code lies alike in its cache lines, whatever is linked before it', async () => {
  const offsets = 'std::to_string(offset(first)) + " " + std::to_string(offset(second))';
  const top = `int first(int x) { return x + 1; }
    int second(int x) { return x * 3; }
    auto offset(int (*function)(int)) { return reinterpret_cast<std::uintptr_t>(function) % 64; }`;
  enter({ 'a.cpp': suite(top, offsets) });
  const bundle = await buildSuite({ sources: ['a.cpp'], kinds: ['native'], log });
  assert.equal(runIn(bundle, 'bench', ['--list']), '0 0\n');
});

test("a compile error shows the compiler's message and the target", async () => {
  enter({ 'a.cpp': 'static_assert(sizeof(void*) == 8, "needs wide pointers");' });
  const message = /^a\.cpp: does not compile for wasm:\n.*a\.cpp:1:.*needs wide pointers/;
  await assert.rejects(buildSuite({ sources: ['a.cpp'], log }), { name: 'UserError', message });
});

test('the threads variant is built when a benchmark needs it, or in place of plain when asked for', async () => {
  enter({ 'a.cpp': suite('', '"pair"', '.threads(2)') });
  const variants = async (request) =>
    Object.keys(
      manifestOf(await buildSuite({ sources: ['a.cpp'], log, ...request })).suites[0].wasm,
    );
  assert.deepEqual(await variants({}), ['plain', 'threads']);
  assert.deepEqual(await variants({ kinds: ['wasm'] }), ['plain', 'threads']);
  assert.deepEqual(await variants({ threads: true }), ['threads']);
});

test('data is copied into the bundle, and a change to it makes a new one', async () => {
  enter({ 'a.cpp': suite('', '"a"'), '../in.txt': 'first' });
  const bundled = async () => {
    const bundle = await buildSuite({
      sources: ['a.cpp'],
      data: ['../in.txt'],
      kinds: ['native'],
      output: 'out',
      log,
    });
    return fs.readFileSync(`${bundle}/${manifestOf(bundle).data.cwd}/../in.txt`, 'utf8');
  };
  assert.equal(await bundled(), 'first');
  writeFiles('..', { 'in.txt': 'other' });
  assert.equal(await bundled(), 'other');
});
