import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import * as own from '../../shell/products/own-sources.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';

const { CLASSIC, CORE, FRONT_END, RUNNER, SUITES, listSources, suiteSources } = own;
const read = (file) => fs.readFileSync(path.join(packageRoot, file), 'utf8');

const PARTS = { core: CORE, classic: CLASSIC, runner: RUNNER, 'front end': FRONT_END };
for (const suite of Object.keys(SUITES)) PARTS[suite] = [...FRONT_END, suiteSources(suite)];

for (const [name, patterns] of Object.entries(PARTS)) {
  test(`the sources of ${name} include no header that its digest leaves out`, () => {
    const files = listSources(patterns);
    const includes = files.flatMap((file) =>
      [...read(file).matchAll(/^#\s*include ["<](.*)[">]/gm)].flatMap(([, header]) =>
        ['src', 'include', path.dirname(file)].map((folder) => path.join(folder, header)),
      ),
    );
    const ours = includes.filter((file) => fs.existsSync(path.join(packageRoot, file)));
    assert.ok(ours.length > 10);
    assert.deepEqual(
      ours.filter((file) => !files.includes(file)),
      [],
    );
  });
}

test('every source belongs to a part, and the core and the runner share only the model', () => {
  const covered = listSources([...Object.values(PARTS).flat(), own.PACKAGE]);
  // A project's CMake reads the others where they lie.
  assert.deepEqual(covered, listSources([/^(?!cmake\/(hooks|gbench\/stand_in)\/)/]));
  const shared = listSources(CORE).filter((file) => listSources(RUNNER).includes(file));
  assert.deepEqual(
    shared.filter((file) => /^(include|src)\//.test(file) && !file.startsWith('src/model/')),
    [],
  );
});

test("each built-in suite's variants are those that CMake declares", () => {
  for (const [name, { folder, variants }] of Object.entries(SUITES)) {
    const lists = read(`src/workloads/${folder}/CMakeLists.txt`);
    assert.equal(/VARIANTS ([\w ]+)\)/.exec(lists)[1], variants.join(' '), name);
  }
});
