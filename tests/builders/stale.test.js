// A run measures what a clean build of today's files would give.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { scratch, writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { listed, makeLibrary, project, suite } from './listed.js';

const define = (text) => `#define V "${text}"\n`;
const LONG_AGO = new Date('2001-01-01');

/** As `cp -p`, `tar` and `rsync` do, with a text of the same size. */
function restore(cwd, file, text) {
  writeFiles(cwd, { [file]: text });
  fs.utimesSync(path.join(cwd, file), LONG_AGO, LONG_AGO);
}

for (const [kind, source] of [
  ['loose files', 'a.cpp'],
  ['a project', '.'],
]) {
  test(`${kind}: restored and shadowing headers are noticed`, async () => {
    const top = `#include "sub/v.h"
      #if __has_include(<extra.h>)
      #include <extra.h>
      #endif`;
    const cwd = scratch({
      'a.cpp': suite(top, 'V'),
      'CMakeLists.txt': project(),
      'late/sub/v.h': define('one'),
    });
    const name = async () => (await listed(cwd, [source, '--', '-Iearly', '-Ilate'])).name;
    assert.equal(await name(), 'one');
    restore(cwd, 'late/sub/v.h', define('old'));
    assert.equal(await name(), 'old');
    restore(cwd, 'early/sub/v.h', define('earlier on the path'));
    assert.equal(await name(), 'earlier on the path');
    restore(cwd, 'sub/v.h', define('beside the source'));
    assert.equal(await name(), 'beside the source');
    fs.rmSync(path.join(cwd, 'sub'), { recursive: true });
    assert.equal(await name(), 'earlier on the path');
    restore(cwd, 'late/extra.h', `#undef V\n${define('asked for')}`);
    assert.equal(await name(), 'asked for');
  });

  test(`${kind}: a library that the linker finds by itself is noticed`, async () => {
    const cwd = scratch({ 'a.cpp': suite('const char* v();', 'v()'), 'CMakeLists.txt': project() });
    const env = { LIBRARY_PATH: `${cwd}/early:${cwd}/late` };
    const name = async () => (await listed(cwd, [source, '--', '-lv'], { env })).name;
    makeLibrary(cwd, 'late/libv.a', '"one"');
    assert.equal(await name(), 'one');
    makeLibrary(cwd, 'late/libv.a', '"old"');
    fs.utimesSync(path.join(cwd, 'late/libv.a'), LONG_AGO, LONG_AGO);
    assert.equal(await name(), 'old');
    makeLibrary(cwd, 'late/libv.so', '"shared"');
    assert.equal(await name(), 'shared');
    makeLibrary(cwd, 'early/libv.a', '"earlier"');
    assert.equal(await name(), 'earlier');
  });
}

test("a library in one of the compiler's own folders is noticed", async () => {
  const cwd = scratch({ 'a.cpp': suite('const char* v();', 'v()') });
  // Another compiler would get a runner of its own, so this one gets one more folder.
  const env = { COMPILER_PATH: `${cwd}/bin` };
  const ld = execFileSync('sh', ['-c', 'command -v ld'], { encoding: 'utf8' }).trim();
  writeFiles(cwd, {
    'bin/ld': `#!/bin/sh
      [ "$1" = --verbose ] && echo 'SEARCH_DIR("=${cwd}/own");'
      exec ${ld} "$@" -L${cwd}/own\n`,
  });
  for (const text of ['one', 'two']) {
    makeLibrary(cwd, 'own/libv.a', `"${text}"`);
    assert.equal((await listed(cwd, ['a.cpp', '--', '-lv'], { env })).name, text);
  }
});

test('a shared library that only another one names is noticed', async () => {
  const cwd = scratch({ 'a.cpp': suite('const char* v();', 'v()') });
  makeLibrary(cwd, 'libw.so', '"one"', { name: 'w' });
  makeLibrary(cwd, 'libv.so', 'w()', { flags: ['-L.', '-lw', '-Wl,-rpath,$ORIGIN'] });
  assert.equal((await listed(cwd, ['a.cpp', '--', 'libv.so'])).name, 'one');
  makeLibrary(cwd, 'libw.so', '"two"', { name: 'w' });
  assert.equal((await listed(cwd, ['a.cpp', '--', 'libv.so'])).name, 'two');
});

test("a project's restored CMakeLists.txt, an option's new default and a new source are noticed", async () => {
  const lists = (text) =>
    project(`set(V ${text} CACHE STRING "")
      file(GLOB more more/*.cpp)
      target_sources(bench_mine PRIVATE \${more})
      target_compile_definitions(bench_mine PRIVATE V="\${V}")`);
  const cwd = scratch({ 'a.cpp': suite('', 'V'), 'CMakeLists.txt': lists('one') });
  assert.equal((await listed(cwd, ['.'])).name, 'one');
  restore(cwd, 'CMakeLists.txt', lists('old'));
  assert.equal((await listed(cwd, ['.'])).name, 'old');
  restore(cwd, 'more/b.cpp', suite('', '"more"'));
  assert.deepEqual((await listed(cwd, ['.'])).name.split('\n').sort(), ['more', 'old']);
});

test('a source that a command of the project updates is updated in every build', async () => {
  const cwd = scratch({
    'a.cpp': suite('#include "v.h"', 'V'),
    'v.h': define('as written'),
    'CMakeLists.txt': project(`set(header \${CMAKE_SOURCE_DIR}/v.h)
      add_custom_command(OUTPUT \${header} COMMAND sed -i.old s/written/updated/ \${header})
      target_sources(bench_mine PRIVATE \${header})`),
  });
  for (let run = 0; run < 2; run++) assert.equal((await listed(cwd, ['.'])).name, 'as updated');
});

test("a project's own command follows its inputs, and what it leaves as it fails is not used", async () => {
  const outside = scratch({ 'v.txt': define('one'), 'v.sh': 'cat "${0%.sh}.txt"' });
  const cwd = scratch({
    'a.cpp': suite('#include "v.h"', 'V'),
    'CMakeLists.txt': project(`
      add_custom_command(OUTPUT v.h COMMAND sh ${outside}/v.sh > v.h DEPENDS ${outside}/v.txt)
      target_sources(bench_mine PRIVATE v.h)
      target_include_directories(bench_mine PRIVATE \${CMAKE_BINARY_DIR})`),
  });
  assert.equal((await listed(cwd, ['.'])).name, 'one');
  restore(outside, 'v.txt', define('old'));
  assert.equal((await listed(cwd, ['.'])).name, 'old');
  restore(outside, 'v.sh', `echo '${define('half')}'; exit 1`);
  for (let run = 0; run < 2; run++) {
    const { status, stderr } = await twintick(['run', '.', '--list', '--targets=native'], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /does not build for native/);
  }
});

test('a file that is only touched, or a new one beside it, compiles nothing', async () => {
  const cwd = scratch({ 'a.cpp': suite('#include "v.h"', 'V'), 'v.h': define('one') });
  assert.ok((await listed(cwd, ['a.cpp'])).compiled);
  writeFiles(cwd, { 'v.h': define('one'), 'results.json': '{}', 'other.h': '' });
  assert.equal((await listed(cwd, ['a.cpp'])).log, '');
});

test('under wasm a restored header and a restored JavaScript library are noticed', async () => {
  const library = (digit) => `addToLibrary({ digit: () => ${digit} });`;
  const cwd = scratch({
    'a.cpp': suite('#include "v.h"\nextern "C" int digit();', 'V + std::to_string(digit())'),
    'v.h': define('one'),
    'digit.js': library(1),
  });
  const args = ['a.cpp', '--', '--js-library', 'digit.js'];
  const name = async () => (await listed(cwd, args, { target: 'node' })).name;
  assert.equal(await name(), 'one1');
  restore(cwd, 'digit.js', library(2));
  assert.equal(await name(), 'one2');
  restore(cwd, 'v.h', define('old'));
  assert.equal(await name(), 'old2');
});

test('a source map stays out of the bundle once the link no longer makes one', async () => {
  const lists = (lines) => ({ 'CMakeLists.txt': project(lines) });
  const cwd = scratch({
    'a.cpp': suite('', '"a"'),
    ...lists('if(EMSCRIPTEN)\ntarget_link_options(bench_mine PRIVATE -gsource-map)\nendif()'),
  });
  const hasMap = async () => {
    const built = await twintick(['build', '.', '-o', 'out'], { cwd });
    assert.equal(built.status, 0, built.stderr);
    const files = fs.readdirSync(path.join(cwd, 'out'), { recursive: true });
    return files.some((file) => file.endsWith('.wasm.map'));
  };
  assert.equal(await hasMap(), true);
  writeFiles(cwd, lists(''));
  assert.equal(await hasMap(), false);
});
