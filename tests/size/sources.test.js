// What twintick builds itself: loose files, CMake projects and Make projects.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setUpEmscripten } from '../../shell/toolchain/emscripten.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { columnsOf, program, rowNamed, WITH_FILE_STREAM, WITH_TABLE } from './programs.js';

const { folder: cwd, commit, git } = repository();
commit({ 'app.cpp': program('const char* where = __FILE__;', 'std::puts(where);') });

test('it counts what the compilers ship by themselves, and the same sources do not differ', async () => {
  const { native, wasm } = await columnsOf(['app.cpp'], cwd);
  const out = scratch();
  const { root, env } = await setUpEmscripten(() => {});
  const build = (compiler, ...flags) =>
    execFileSync(compiler, ['-O3', 'app.cpp', ...flags], { cwd, env });
  const bytesOf = (...names) =>
    names.reduce((sum, name) => sum + fs.statSync(path.join(out, name)).size, 0);
  build(path.join(root, 'em++'), '-Wno-version-check', '-o', path.join(out, 'app.js'));
  build('c++', '-s', '-o', path.join(out, 'app'));
  assert.equal(Number(wasm[0].bytes), bytesOf('app.wasm', 'app.js'));
  assert.equal(Number(rowNamed(wasm, 'app.js').bytes), bytesOf('app.js'));
  // Two tools that strip differ in the padding before the table of sections.
  assert.ok(Math.abs(native[0].bytes - bytesOf('app')) < 64);
  rowNamed(native, 'checksum');
  rowNamed(wasm, 'checksum');

  const same = await columnsOf(['--base=main', 'app.cpp', '--size-margin=0', '--by=file'], cwd);
  assert.deepEqual(Object.keys(same), ['native', 'wasm']);
  for (const rows of Object.values(same)) {
    rowNamed(rows, 'app.cpp');
    assert.deepEqual(
      rows.filter((row) => row.change_bytes !== '0'),
      [],
    );
  }
});

test('a planted table comes first in the difference, and fails the gate', async () => {
  writeFiles(cwd, { 'app.cpp': WITH_TABLE });
  const columns = await columnsOf(['--base=main', 'app.cpp', '--size-margin=1'], cwd, 1);
  for (const [, first] of Object.values(columns)) {
    assert.deepEqual([first.name, first.cause], ['squares', 'large_table']);
    // A module leaves out the zeros at the end.
    assert.ok(24000 - first.change_bytes < 4);
  }
});

test("twintick.toml's revision counts only together with its margin", async () => {
  const settings = 'sources = ["app.cpp"]\ntargets = ["native"]\nbase = "main"\n';
  writeFiles(cwd, {
    'app.cpp': WITH_TABLE,
    'plain.toml': settings,
    'gate.toml': `${settings}size-margin = 1\n`,
  });
  assert.ok('bytes' in (await columnsOf(['--config=plain.toml'], cwd)).native[0]);
  assert.ok('change_bytes' in (await columnsOf(['--config=gate.toml'], cwd, 1)).native[0]);
});

test('a planted stream comes first, and --why finds what keeps its virtual functions', async () => {
  writeFiles(cwd, { 'app.cpp': WITH_FILE_STREAM });
  const { wasm } = await columnsOf(['--base=main', 'app.cpp', '--targets=wasm'], cwd);
  assert.deepEqual(
    wasm.slice(1, 3).map(({ cause }) => cause),
    ['streams', 'file_system'],
  );
  const why = await twintick(['size', 'app.cpp', '--targets=wasm', '--why=filebuf::underflow'], {
    cwd,
  });
  assert.match(
    why.stdout,
    /exports main\n[^]*vtable for std::basic_filebuf\n.*basic_filebuf::underflow\n/,
  );
  git('checkout', 'app.cpp');
});

test('a project is linked in its own way, and its files and libraries are told apart', async () => {
  const helper = (name, step) =>
    `[[gnu::noinline]] static int mix(int x) { while (x % 977) x = x * ${step} + 1; return x; }
     int (*volatile ${name})(int) = mix;`;
  const project = scratch({
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
      project(viewer CXX)
      add_library(codec STATIC lib/codec.cpp)
      add_executable(viewer src/viewer.cpp src/mixer.cpp)
      add_executable(viewer_test broken.cpp)
      target_link_libraries(viewer codec)
      if(EMSCRIPTEN)
        target_link_options(viewer PRIVATE -g2 -sASYNCIFY "SHELL:--preload-file \${CMAKE_SOURCE_DIR}/font.txt@font")
      else()
        target_link_options(viewer PRIVATE -s)
      endif()`,
    'src/viewer.cpp': program(
      'extern int (*volatile a)(int), (*volatile b)(int);',
      'if (a(count) == b(count)) return 2;',
    ),
    'src/mixer.cpp': helper('a', 31),
    'lib/codec.cpp': helper('b', '(x / 3) * (x / 7) * (x / 11)'),
    'broken.cpp': 'not C++',
    'font.txt': 'x'.repeat(5000),
  });
  const files = await columnsOf(['.', '--by=file'], project);
  for (const rows of Object.values(files)) {
    const [mixer, codec] = ['src/mixer.cpp', 'codec.cpp (libcodec.a)'].map((name) =>
      Number(rowNamed(rows, name).bytes),
    );
    assert.ok(codec > mixer && mixer > 20, `${codec} ${mixer}`);
  }
  assert.equal(rowNamed(files.wasm, 'viewer.data').bytes, '5000');
  const { stdout } = await twintick(['size', '.', '--suite=viewer', '--by=library'], {
    cwd: project,
  });
  assert.match(stdout, /^libcodec\.a /m);
  assert.match(stdout, /wasm: Asyncify/);
  assert.match(stdout, /wasm: debugging sections left in\n.*viewer\.wasm leaves \d+ bytes/);
  const unknown = await twintick(['size', '.', '--suite=other'], { cwd: project });
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /no executable 'other'; choose from viewer, viewer_test/);
});

test('a Make project has a column for each build', async () => {
  const project = path.join(packageRoot, 'examples/make-project');
  const args = ['.', '--make=make', '--suite=squeeze', '--targets=node', '--by=file'];
  const columns = await columnsOf([...args, '--build=usual=', '--build=small=-Oz'], project);
  const [usual, small] = ['node/usual', 'node/small'].map((name) =>
    Number(rowNamed(columns[name], 'squeeze.c').bytes),
  );
  assert.ok(small < usual, `${small} ${usual}`);
});

test('benchmarks are counted without the runner', async () => {
  for (const source of ['single-file/sort.cpp', 'google-benchmark']) {
    const columns = await columnsOf([path.join(packageRoot, 'examples', source)]);
    assert.deepEqual(Object.keys(columns), ['native', 'wasm']);
    for (const rows of Object.values(columns)) {
      assert.ok(
        rows.some(({ name }) => /introsort|BM_Fnv1a/.test(name)),
        source,
      );
      assert.deepEqual(
        rows.filter(({ name }) => /twintick::(measure|model|protocol)/.test(name)),
        [],
      );
    }
  }
});
