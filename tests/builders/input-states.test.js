import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { InputStates } from '../../shell/cache/input-states.js';
import { wordsIn } from '../../shell/trees/file-api.js';
import { readingOf } from '../../shell/trees/reading.js';
import { scratch, writeFiles } from '../support/scratch.js';

test("a command's files, folders and libraries are read from its words", () => {
  const cwd = scratch({ 'a b.ld': '', 'pre.js': '', 'more.rsp': '', 'assets/x': '' });
  const command =
    "c++ '-Wl,-T,a b.ld,-L,one,-lv' -Xlinker -L -Xlinker two -I inc -l:w.a --pre-js=pre.js " +
    '@more.rsp --embed-file assets@/ -DX=absent';
  const { files, folders, names } = readingOf(command, cwd, { LIBRARY_PATH: 'three' });
  const relative = (paths) => [...new Set(paths)].map((each) => path.relative(cwd, each));
  assert.deepEqual(relative(files), ['a b.ld', 'pre.js', 'more.rsp', 'assets']);
  assert.deepEqual(relative(folders).slice(0, 4), ['one', 'two', 'inc', 'three']);
  for (const name of ['libv.a', 'libv.so', 'w.a']) assert.ok(names.includes(name), name);
});

test('a depfile gives its files, whatever their names', () => {
  const header = `it's $a; #1 & b: c.h`;
  const cwd = scratch({ 'a.cpp': `#include "${header}"`, [header]: '' });
  const command = 'c++ -MD -MP -MF a.d -fsyntax-only -nostdinc a.cpp';
  execSync(command, { cwd });
  const { files } = readingOf(command, cwd, {});
  assert.deepEqual([...new Set(files)], [`${cwd}/a.cpp`, `${cwd}/${header}`]);
});

test("the words of CMake's fragments are those that the shell would get", () => {
  const fragments = ['-O3  -g', '"/a \\$$b/lib.a"', '"-DX=\\"\\$\\$ \\` \\\\\\""'];
  const words = wordsIn(fragments.map((fragment) => ({ fragment })));
  assert.deepEqual(words, ['-O3', '-g', '/a $b/lib.a', '-DX="$$ ` \\"']);
});

test('the state of a step changes with what it would read, and with nothing else', () => {
  const root = scratch({ 'src/a.cpp': '#include MACRO\n#include "../up.h"', 'late/x/v.h': '1' });
  const [files, folders] = [
    ['src/a.cpp', 'late/x/v.h'],
    ['early', 'late', 'deep/er'],
  ].map((names) => names.map((name) => path.join(root, name)));
  const state = () => new InputStates().stateOf({ files, folders, names: [] }, '');
  const changes = (written) => {
    const before = state();
    writeFiles(root, written);
    return state() !== before;
  };
  assert.ok(!changes({ 'late/x/v.h': '1', 'early/other.h': '', 'src/x/w.h': '', 'deep/er/z': '' }));
  assert.ok(changes({ 'late/x/v.h': '2' }));
  assert.ok(changes({ 'early/x/v.h': '' }), 'the name that a macro gave');
  assert.ok(changes({ 'deep/up.h': '' }), 'a name that climbs');
  fs.rmSync(files[1]);
  assert.equal(state(), undefined);
});
