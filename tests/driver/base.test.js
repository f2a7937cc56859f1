// `compare --base`, and what results say of where they came from.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { digestTree } from '../../shell/cache/digest.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, start, twintick } from '../support/twintick.js';
import { BENCH, costs, FEW, verdictsOf } from './timed-library.js';

const { folder: cwd, git, commit } = repository();
git('remote', 'add', 'origin', 'https://example.invalid/team/library.git');
const broken = commit({
  'bench/b.cpp': BENCH,
  'in.txt': 'data',
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
    project(library CXX)
    execute_process(COMMAND git describe --always WORKING_DIRECTORY \${PROJECT_SOURCE_DIR}
      COMMAND_ERROR_IS_FATAL ANY)
    find_package(twintick REQUIRED)
    include_directories(include)
    twintick_add_suite(b SOURCES bench/b.cpp)`,
  ...costs(0),
});
const base = commit(costs(1000));
const NATIVE_CSV = ['--targets=native', '--format=csv', ...FEW];
const FILES = ['bench/b.cpp', '--', '-Iinclude'];

async function rows(args, options = { cwd }) {
  const run = await twintick(args, options);
  assert.ok(run.stdout, run.stderr);
  return { ...run, rows: rowsOf(run.stdout) };
}

for (const [kind, sources] of Object.entries({ files: FILES, 'a project': ['.'] })) {
  test(`${kind}: a change in a header is seen, and the repository stays as it is`, async () => {
    writeFiles(cwd, costs(1250));
    const before = digestTree(cwd, ['.']);
    const run = await rows(['compare', '--base', 'main', ...NATIVE_CSV, ...sources]);
    assert.deepEqual(verdictsOf(run.rows), ['parse regressed 1.25', 'print unchanged 1.00']);
    assert.equal(run.status, 1);
    assert.deepEqual([run.rows[0].old_commit, run.rows[0].new_commit], [base, base]);
    assert.equal(digestTree(cwd, ['.']), before);
  });
}

test("a pattern of twintick.toml stands for each revision's own files, from a subfolder too", async () => {
  const row = (name) => `#include <twintick/twintick.h>
    TWINTICK_BENCHMARK("${name}", [](twintick::State& state) { for (auto _ : state) twintick::clobber(); });`;
  const { folder, git, commit } = repository();
  commit({ 'twintick.toml': 'sources = ["b/*.cpp"]', 'b/gone.cpp': row('gone') });
  fs.rmSync(path.join(folder, 'b/gone.cpp'));
  writeFiles(folder, { 'b/new.cpp': row('new') });
  git('add', '--all');
  const run = await rows(['compare', '--base', 'main', ...NATIVE_CSV], { cwd: `${folder}/b` });
  const verdicts = run.rows.map(({ benchmark, verdict }) => `${benchmark} ${verdict}`);
  assert.deepEqual(verdicts.sort(), ['gone removed', 'new added']);
});

test('a change that repairs a failing benchmark passes', async () => {
  writeFiles(cwd, costs(1000));
  const run = await rows(['compare', '--base', broken, ...NATIVE_CSV, ...FILES]);
  assert.deepEqual(
    [run.status, ...verdictsOf(run.rows)],
    [0, 'print unchanged 1.00', 'parse added'],
  );
  assert.match(run.rows[1].message, /repaired.*it is broken/);
});

test('the Markdown names both commits, and the uncommitted changes', async () => {
  writeFiles(cwd, costs(1001));
  const args = [
    'compare',
    '--base',
    broken,
    ...NATIVE_CSV,
    '--format=md',
    '--data=in.txt',
    ...FILES,
  ];
  const [open] = (await twintick(args, { cwd })).stdout.split('<details>');
  assert.match(open, new RegExp(`\\(old\\): commit ${broken}, sources`));
  assert.match(open, new RegExp(`\\(new\\): commit ${base} with uncommitted changes`));
});

test("a revision's build may not read the working tree", async () => {
  const args = ['compare', '--base', 'main', ...NATIVE_CSV, ...FILES];
  const { status, stderr } = await twintick([...args, `-Wp,-include,${cwd}/include/cost.h`, '-w'], {
    cwd,
  });
  assert.equal(status, 2);
  assert.match(stderr, /cost\.h: the build of revision 'main' has read this file of the working/);
});

test('an include may leave the repository, but not come back into the working tree', async () => {
  const around = scratch({ 'shared/k.h': '#define K 1000\n', 'library/b.cpp': BENCH });
  const { folder, commit } = repository(path.join(around, 'library'));
  const header = (ns) => ({ 'cost.h': `#include "../shared/k.h"\n${costs(ns)['include/cost.h']}` });
  commit({ ...header('K'), 'own.h': '' });
  writeFiles(folder, header('K * 1.25'));
  const args = ['compare', '--base=main', ...NATIVE_CSV, 'b.cpp'];
  const run = await rows(args, { cwd: folder });
  assert.deepEqual(verdictsOf(run.rows), ['parse regressed 1.25', 'print unchanged 1.00']);

  writeFiles(around, { 'shared/k.h': '#include "../library/own.h"\n#define K 1000\n' });
  const { status, stderr } = await twintick(args, { cwd: folder });
  assert.equal(status, 2);
  assert.match(stderr, /library\/own\.h: the build of revision 'main' has read this file/);
});

test('a bad revision or folder is refused before anything is built', async () => {
  for (const [args, folder, cause] of [
    [['--base', 'nope; touch x', 'bench/b.cpp'], cwd, /unknown revision 'nope; touch x'/],
    [['--base', 'main', 'b.cpp'], scratch({ 'b.cpp': BENCH }), /not in a git repository/],
    [['--base', 'main'], cwd, /needs the sources/],
  ]) {
    const { status, stderr } = await twintick(['compare', ...args], { cwd: folder });
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /Compiling/);
  }
});

test('joined results warn of other code or data, but not of another folder', async () => {
  const saved = scratch();
  const measure = async (name, folder) => {
    const out = path.join(saved, `${name}.json`);
    const args = ['run', ...NATIVE_CSV, '--rounds=1', '--data=in.txt', '--out', out, ...FILES];
    return (await rows(args, { cwd: folder })).rows[0];
  };
  writeFiles(cwd, costs(1000));
  const clean = await measure('clean', cwd);
  assert.deepEqual([clean.commit, clean.dirty], [base, 'false']);
  const copy = scratch({ 'bench/b.cpp': BENCH, 'in.txt': 'data', ...costs(1000) });
  assert.equal((await measure('copy', copy)).commit, '');
  writeFiles(copy, { 'in.txt': 'other' });
  await measure('data', copy);
  writeFiles(cwd, costs(1001));
  assert.equal((await measure('code', cwd)).dirty, 'true');

  const files = ['clean', 'copy', 'data', 'code'].map((name) => `${name}.json`);
  const joined = await rows(['report', ...files, '--filter=parse', '--format=csv'], { cwd: saved });
  assert.deepEqual(
    joined.rows.map(({ warnings }) => warnings.match(/different_(code|data)/g)?.join()),
    [undefined, undefined, 'different_data', 'different_code'],
  );
  const text = fs.readFileSync(path.join(saved, 'clean.json'), 'utf8');
  for (const secret of [cwd, os.homedir(), 'example.invalid']) assert.ok(!text.includes(secret));
});

test("a bundle keeps its commit and label for twintick's runs and its own", async () => {
  writeFiles(cwd, costs(1000));
  const bundle = path.join(scratch(), 'bundle');
  const built = await twintick(['build', '-o', bundle, '--label=nightly', ...FILES], { cwd });
  assert.equal(built.status, 0, built.stderr);
  const once = ['--format=csv', ...FEW, '--rounds=1'];
  for (const [run, label] of [
    [() => start(path.join(bundle, 'bench'), once).ended, 'nightly'],
    [() => start(path.join(bundle, 'bench.js'), once).ended, 'nightly'],
    [() => twintick(['run', bundle, '--targets=native', '--label=laptop', ...once]), 'laptop'],
  ]) {
    const [row] = rowsOf((await run()).stdout);
    assert.deepEqual([row.commit, row.run_label], [base, label]);
  }
});

test('twintick.toml makes the command bare, from any folder, and the command line wins', async () => {
  writeFiles(cwd, {
    ...costs(1250, 1250),
    'bench/twintick.toml': `
      sources = ["b.cpp"]
      flags = ["-I../include"]
      data = ["../in.txt"]
      targets = ["native"]
      samples = 2
      iterations = 4
      rounds = 6
      format = "csv"
      allow = ["removed"]
      [margins]
      print = 30`,
  });
  const bare = await rows(['compare', '--base=main'], { cwd: path.join(cwd, 'bench') });
  assert.deepEqual(verdictsOf(bare.rows), ['parse regressed 1.25', 'print unchanged 1.25']);
  assert.equal(bare.status, 1);
  const config = '--config=bench/twintick.toml';
  const accepted = await rows(['compare', '--base=main', config, '--accept=parse', '--out=r.json']);
  assert.deepEqual([accepted.status, accepted.rows[0].verdict], [0, 'regressed']);
  assert.equal((await twintick(['report', 'r.json'], { cwd })).status, 0);
  const own = await rows(['run', config, '--rounds=1', '--out=r.json', ...FILES]);
  assert.equal(own.rows[0].rounds, '1');
  assert.equal((await twintick(['compare', config, 'r.json', 'r.json'], { cwd })).status, 0);
});
