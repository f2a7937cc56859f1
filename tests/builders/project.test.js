import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { buildSuite } from '../../shell/builders/index.js';
import { packageRoot, toolchainFor } from '../../shell/toolchain/toolchain.js';
import { manifestOf, quickRows, runIn } from '../support/bundle.js';
import { scratch, writeFiles } from '../support/scratch.js';

const log = () => {};
const example = path.join(packageRoot, 'examples/cmake-project');
// zlib's Adler-32 of 64 and of 65536 times 'x'.
const CHECKSUMS = [0xcf6d1e01, 0x384f0709];
const checksums = (rows) => rows.map((row) => parseInt(row.checksum, 16));

function copyOfExample() {
  const project = path.join(scratch(), 'my projé');
  fs.cpSync(example, project, { recursive: true });
  return project;
}

test('the example project builds with its library for native and wasm, and then redoes nothing', async () => {
  const sources = [copyOfExample()];
  const bundle = await buildSuite({ sources, flags: ['-O2'], log });
  for (const program of ['bench', 'bench.js']) {
    assert.deepEqual(checksums(quickRows(bundle, program)), CHECKSUMS);
  }
  assert.match(runIn(bundle, 'bench', ['--samples', '2', '--format', 'json']), /"-O2 /);
  assert.equal(await buildSuite({ sources, flags: ['-O2'], log: assert.fail }), bundle);
});

test("each of a project's suites gets a program, with its shared libraries, until it is removed", async () => {
  const project = copyOfExample();
  const one = fs
    .readFileSync(path.join(example, 'CMakeLists.txt'), 'utf8')
    .replace('(adler src', '(adler SHARED src');
  const build = (lists) => {
    writeFiles(project, { 'CMakeLists.txt': lists });
    return buildSuite({ sources: [project], kinds: ['native'], log });
  };
  const programs = (bundle) => manifestOf(bundle).suites.map((suite) => suite.native);

  const both = await build(
    `${one}twintick_add_suite(more SOURCES bench/adler_bench.cpp LINK adler)\n`,
  );
  assert.deepEqual(programs(both), ['bench_adler', 'bench_more']);
  assert.ok(fs.readdirSync(both).some((file) => file.startsWith('libadler.')));
  assert.deepEqual(checksums(quickRows(both, 'bench_more')), CHECKSUMS);
  assert.deepEqual(programs(await build(one)), ['bench']);

  await assert.rejects(build(one.replace(/twintick_add_suite.*/, '')), /declares no suite/);
  writeFiles(project, { 'src/adler.cpp': '#error not yet\n' });
  await assert.rejects(build(one), {
    name: 'UserError',
    message: /does not build for native:\n.*#error not yet/,
  });
});

test('add_subdirectory gives twintick_add_suite to a plain CMake build', async () => {
  // A lasting tree, since this compiles twintick's libraries once more.
  const source = path.join(packageRoot, 'build-trees/subdirectory');
  fs.cpSync(example, source, { recursive: true, preserveTimestamps: true });
  const lists = fs.readFileSync(path.join(example, 'CMakeLists.txt'), 'utf8');
  writeFiles(source, {
    'CMakeLists.txt': `${lists.replace(/find_package.*/, 'add_subdirectory(../.. twintick)')}add_library(core INTERFACE)\n`,
  });
  const { cmake, env } = await toolchainFor('native', log);
  const options = { cwd: source, env, stdio: 'pipe' };
  execFileSync(cmake, ['-S', '.', '-B', 'tree'], options);
  execFileSync(
    cmake,
    ['--build', 'tree', '--parallel', String(os.availableParallelism())],
    options,
  );
  assert.deepEqual(checksums(quickRows(path.join(source, 'tree'), 'bench_adler')), CHECKSUMS);
});

test('the docs quote the example project as it is', () => {
  const read = (file) => fs.readFileSync(path.join(packageRoot, file), 'utf8');
  assert.ok(read('docs/projects.md').includes(read('examples/cmake-project/CMakeLists.txt')));
});
