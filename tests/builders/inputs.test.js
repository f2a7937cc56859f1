import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { buildSuite } from '../../shell/builders/index.js';
import { planData } from '../../shell/bundle/data.js';
import { isForeign, readFlags, sortFlags } from '../../shell/toolchain/flags.js';
import { scratch } from '../support/scratch.js';

const root = scratch({
  'in.txt': 'a',
  'work/a.cpp': '',
  'work/set/one.txt': '1',
  'work/a;b/CMakeLists.txt': '',
});
process.chdir(path.join(root, 'work'));

test('flags are sorted into compile and link flags, with their paths placed', () => {
  const words = ['-O2', '-I', 'inc', '-D', 'A=1', '-Llib', '-l', 'z', 'x.a', '-lbenchmark'];
  assert.deepEqual(sortFlags(readFlags(words, path.resolve)), {
    compile: ['-O2', `-I${root}/work/inc`, '-DA=1'],
    link: [`-L${root}/work/lib`, '-lz', `${root}/work/x.a`],
  });
});

test("one compiler's flags are kept from the other", () => {
  const words = ['-march=native', '-pthread', '-std=c++17', '-s', 'ASSERTIONS=1', '-mno-simd128'];
  const kept = (side) =>
    readFlags(words, path.resolve)
      .filter((flag) => !isForeign(flag, side))
      .flat();
  assert.deepEqual(kept('native'), ['-march=native', '-pthread', '-std=c++17']);
  assert.deepEqual(kept('wasm'), ['-std=c++17', '-sASSERTIONS=1', '-mno-simd128']);
});

test('from the working folder of a bundle, each data path leads to its copy', () => {
  const { cwd, files } = planData(['../in.txt', 'set', '../work/a.cpp']);
  assert.equal(cwd, 'data/work');
  assert.deepEqual(
    files.map(({ file }) => file),
    ['data/in.txt', 'data/work/set/one.txt', 'data/work/a.cpp'],
  );
  for (const entry of files) assert.equal(path.join(cwd, entry.path), entry.file);
});

fs.writeFileSync('huge.bin', '');
fs.truncateSync('huge.bin', 2 ** 30);

const REFUSALS = [
  [{ sources: ['gone.cpp'] }, /gone\.cpp: no such file/],
  [{ sources: ['../in.txt'] }, /not a C\+\+ source file/],
  [{ sources: ['set'] }, /has no CMakeLists\.txt/],
  [{ sources: ['a;b'] }, /cannot build in a path with ";"/],
  [{ sources: ['a.cpp', 'set'] }, /built alone/],
  [{ flags: ['-o', 'x'] }, /leave this flag out/],
  [{ flags: ['b.cpp'] }, /name source files before --/],
  [{ flags: ['-I'] }, /needs a value/],
  [{ data: ['gone.txt'] }, /--data gone\.txt: no such file/],
  [{ data: ['huge.bin'] }, /at most 256 MiB/],
  [{ output: 'a.cpp/out' }, /is a file/],
];

for (const [request, message] of REFUSALS) {
  test(`${JSON.stringify(request)} is refused before anything is built`, async () => {
    const build = buildSuite({ sources: ['a.cpp'], log: assert.fail, ...request });
    await assert.rejects(build, { name: 'UserError', message });
  });
}
