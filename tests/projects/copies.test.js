// Whatever a project's build or its benchmarks write reaches a private copy, and lasts no longer than
// it should.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, start, twintick, TWINTICK } from '../support/twintick.js';
import { lists, measure, untouched } from './projects.js';

/** Each process notes the size of the file at the end of each way, and adds a byte to it. */
const WRITER = `#include <benchmark/benchmark.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <string>
static std::string grow(const std::string& name) {
  struct stat status;
  const std::string size = stat(name.c_str(), &status) ? "none" : std::to_string(status.st_size);
  if (FILE* file = std::fopen(name.c_str(), "a")) { std::fputs("+", file); std::fclose(file); }
  return size + " ";
}
static std::string from_file(const char* name) {
  const std::string file = __FILE__;
  return file.substr(0, file.rfind('/') + 1) + name;
}
static void writes(benchmark::State& state) {
  static const std::string found = [] {
    std::string all;
    for (const std::string& name : {WAYS}) all += grow(name);
    std::fprintf(stderr, "%d found %s\\n", getpid(), all.c_str());
    return all;
  }();
#ifndef __EMSCRIPTEN__
  while (std::getenv("GATE") && access(std::getenv("GATE"), F_OK) == 0) usleep(1000);
#endif
  for (auto _ : state) state.SetIterationTime(1e-6);
  state.SetLabel(found);
}
BENCHMARK(writes)->UseManualTime()->Iterations(2);
`;

const writer = (...ways) =>
  WRITER.replace('WAYS', ways.map((way) => `std::string(${way})`).join(', '));
const project = (lines = '') =>
  lists(`find_package(benchmark REQUIRED)
    add_executable(writer writer.cpp)
    target_link_libraries(writer benchmark::benchmark_main)
    target_compile_definitions(writer PRIVATE SOURCE="\${CMAKE_SOURCE_DIR}" BINARY="\${CMAKE_BINARY_DIR}")
    ${lines}`);

/** What the processes of a run have found, each answer once. */
function findings({ stderr }, atLeast) {
  const all = [...stderr.matchAll(/found (.*) $/gm)].map(([, sizes]) => sizes);
  assert.ok(all.length >= atLeast, stderr);
  return [...new Set(all)];
}

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const LARGE = 40e6;
const ROUNDS = ['--rounds=2', '--samples=2', '--format=csv'];

test('every process starts from the originals, by every way and in every run', async () => {
  const ways = {
    '"large"': LARGE,
    'SOURCE "/also-large"': LARGE,
    'from_file("by-file")': 1,
    'SOURCE "/by-define"': 1,
    'SOURCE "/link"': 1,
    'std::getenv("PWD") + std::string("/by-variable")': 1,
    'SOURCE "/new"': 'none',
    'SOURCE "/generated"': 2,
    'BINARY "/generated"': 3,
  };
  const folder = scratch({
    ...Object.fromEntries(['by-file', 'by-define', 'by-variable', 'linked'].map((n) => [n, '1'])),
    large: '',
    'also-large': '',
    'writer.cpp': writer(...Object.keys(ways)),
    'CMakeLists.txt': project(`file(WRITE \${CMAKE_SOURCE_DIR}/generated 22)
      if(NOT EXISTS \${CMAKE_BINARY_DIR}/generated)
        file(WRITE \${CMAKE_BINARY_DIR}/generated 333)
      endif()`),
  });
  for (const name of ['large', 'also-large']) fs.truncateSync(path.join(folder, name), LARGE);
  fs.symlinkSync(path.join(folder, 'linked'), path.join(folder, 'link'));
  const expected = [Object.values(ways).join(' ')];
  const inside = { env: { PWD: folder } };
  const run = (...args) => untouched(folder, ['run', folder, ...ROUNDS, ...args], inside);
  // Two native processes of one build live at the same time.
  assert.deepEqual(findings(await run('--targets=native,again=native,node'), 5), expected);
  assert.deepEqual(findings(await run('--targets=native'), 2), expected);

  // A second twintick meanwhile neither waits for the first nor disturbs it.
  const GATE = path.join(scratch({ gate: '' }), 'gate');
  const args = ['run', folder, ...ROUNDS, '--targets=native', '--timeout=600'];
  const first = start(TWINTICK, args, { env: { GATE } });
  await first.said(/found/);
  const second = await run('--targets=native').finally(() => fs.rmSync(GATE));
  assert.deepEqual(findings(second, 2), expected);
  assert.deepEqual(findings(await first.ended, 2), expected);
});

test('a project of 21,000 files is copied whole, for CMake too', async () => {
  const folder = scratch({
    'writer.cpp': writer('"z/deep/last"', 'SOURCE "/z/deep/configured"'),
    'z/deep/last': '1',
    'z/deep/configured': '1',
    template: '4444',
    'CMakeLists.txt': project('configure_file(template ${CMAKE_SOURCE_DIR}/z/deep/configured)'),
  });
  fs.mkdirSync(path.join(folder, 'a'));
  for (let count = 0; count < 21_000; count++) fs.writeFileSync(`${folder}/a/${count}`, '');
  const run = await twintick(['run', folder, '--targets=native', ...ROUNDS]);
  assert.deepEqual(findings(run, 2), ['1 5']);
  assert.deepEqual([read(folder, 'z/deep/last'), read(folder, 'z/deep/configured')], ['1', '1']);
  assert.match(run.stderr, /^Copying .* to build it: \d+ MB in 2100\d files$/m);
});

test('what a build no longer generates is gone, and what it has generated once is kept', async () => {
  const log = path.join(scratch({ log: '' }), 'log');
  const generating = (condition, folder = 'SOURCE') => ({
    'CMakeLists.txt':
      project(`target_include_directories(writer PRIVATE \${CMAKE_BINARY_DIR} include)
      if(${condition} AND NOT DONE)
        file(WRITE \${CMAKE_${folder}_DIR}/version.h "#define VERSION \\"generated\\"")
        file(APPEND ${log} +)
        set(DONE ON CACHE BOOL "")
      endif()`),
  });
  const code = `#include "version.h"\n${writer('""').replace('(found);', '(VERSION);')}`;
  const folder = scratch({ 'writer.cpp': code, 'include/version.h': '#define VERSION "written"' });
  const versionWith = async (files, env) => {
    writeFiles(folder, files);
    const run = await twintick(['run', folder, '--targets=native', ...ROUNDS], { env });
    assert.equal(run.status, 0, run.stderr);
    return rowsOf(run.stdout)[0].label;
  };
  assert.equal(await versionWith(generating('ON')), 'generated');
  assert.equal(await versionWith({ 'writer.cpp': `${code}\n` }), 'generated');
  assert.equal(read(log), '+');
  assert.equal(await versionWith(generating('OFF')), 'written');
  assert.equal(await versionWith(generating('NOT EXISTS ${CMAKE_SOURCE_DIR}/off')), 'generated');
  assert.equal(await versionWith({ off: '' }), 'written');
  assert.equal(
    await versionWith(generating('DEFINED ENV{ON}', 'BINARY'), { ON: '1' }),
    'generated',
  );
  assert.equal(await versionWith({}), 'written');
});

test('a build that changes an original does so once, and twintick build protects it too', async () => {
  const folder = scratch({
    patched: '1',
    'writer.cpp': `${writer('"patched"')}\nstatic const std::string at_start = grow("started");`,
    'CMakeLists.txt': project('file(APPEND ${CMAKE_SOURCE_DIR}/patched 2)'),
  });
  for (let run = 0; run < 2; run++)
    assert.deepEqual(findings(await measure(folder, 'native'), 1), ['2']);
  const built = await untouched(folder, ['build', '.', '-o', scratch()], { cwd: folder });
  assert.equal(built.status, 0, built.stderr);
});

test('a revision and --data are private too, for a project and for loose files', async () => {
  const { folder, commit } = repository();
  const code = writer('from_file("tracked")', 'from_file("untracked")');
  commit({ tracked: '1', 'writer.cpp': code, 'CMakeLists.txt': project() });
  writeFiles(folder, { untracked: '22' });
  // Where ccache is the launcher, this must not make `__FILE__` relative.
  const options = { cwd: folder, env: { CCACHE_BASEDIR: '/' } };
  const out = `--out=${scratch()}/r.json`;
  const run = (...args) =>
    untouched(folder, ['run', '--targets=native', ...ROUNDS, out, ...args], options);
  const sides = ['--build=old=REV=HEAD', '--build=new=', '--data=tracked', '--data=untracked'];
  for (const source of ['.', path.join(folder, 'writer.cpp')])
    assert.deepEqual(findings(await run(source, ...sides), 4), ['1 2']);

  // What a loose file's process writes into a revision's folder does not reach the next run.
  for (let count = 0; count < 2; count++) {
    const [first] = findings(await run('writer.cpp', sides[0]), 2);
    assert.equal(first, '1 none');
  }
});
