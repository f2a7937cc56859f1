// What becomes of a project's executables, flags, options and files.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { whyNo } from '../page/browsers.js';
import { quickRows } from '../support/bundle.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import {
  executables,
  FIND,
  lists,
  measureUnder,
  source,
  untouched,
  withEmptyFolder,
} from './projects.js';

const measure = measureUnder('oldest');

const NOT_FOR_WASM = '#ifdef __EMSCRIPTEN__\n#error x86 alone\n#error the second\n#endif';

test('each executable is a suite, and one that does not build costs its own cells', async () => {
  const project = scratch({
    'one.cpp': source('BM_same', '"one"'),
    'two.cpp': source('BM_same', '"two"', NOT_FOR_WASM),
    'broken.cpp': 'int nowhere();\nint main() { return nowhere(); }',
    'tool.cpp': '#error it is no suite, so it is not built',
    'CMakeLists.txt': lists(`${FIND}
      ${executables('one', 'two', 'broken')}
      add_executable(tool tool.cpp)`),
  });
  const { cells, rows, status, stderr } = await measure(project, 'native,node');
  const { 'broken:* native': unlinked, 'broken:* node': unlinkedWasm, ...others } = cells;
  assert.deepEqual(others, {
    'one:BM_same native': 'one',
    'one:BM_same node': 'one',
    'two:BM_same native': 'two',
    'two:BM_same node': 'error: does not build for wasm: two.cpp:4:2: error: x86 alone',
  });
  assert.match(unlinked, /^error: does not build for native: .*nowhere\(\)/);
  assert.match(unlinkedWasm, /^error: does not build for wasm: .*undefined symbol: nowhere\(\)/);
  assert.deepEqual([...new Set(rows.map(({ suite }) => suite))], ['one', 'two', 'broken']);
  assert.equal(status, 1);
  assert.ok(stderr.includes(`${project}/two.cpp:5:2: error: the second`), stderr);

  const list = await twintick(['run', project, '--list', '--targets', 'native']);
  assert.equal(list.stdout, 'one:BM_same\ntwo:BM_same\n');
  assert.match(list.stderr, /^note: broken:\* is not listed: does not build for native/m);

  const picked = await measure(project, 'native', '--suite', 'two');
  assert.deepEqual([picked.cells, picked.status], [{ 'BM_same native': 'two' }, 0]);
  const unknown = await twintick(['run', project, '--suite', 'three']);
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /no suite 'three'; choose from broken, one, two/);

  const bundle = path.join(scratch(), 'out');
  const built = await untouched(project, [
    'build',
    project,
    '-o',
    bundle,
    '--suite=one',
    '--suite=two',
  ]);
  assert.equal(built.status, 1, built.stderr);
  assert.equal(quickRows(bundle, 'bench_two')[0].label, 'two');
  assert.equal(quickRows(bundle, 'bench.js', ['one'])[0].label, 'one');
  assert.deepEqual((await measure(bundle, 'node', '--suite', 'one')).cells, {
    'BM_same node': 'one',
  });
});

test('a project that cannot be configured for wasm is measured natively', async () => {
  const project = scratch({
    'one.cpp': source('BM_one'),
    'CMakeLists.txt': lists(`${FIND}
      ${executables('one')}
      if(EMSCRIPTEN)
        message(FATAL_ERROR "no such platform")
      endif()`),
  });
  const { cells } = await measure(project, 'native,node');
  assert.equal(cells['BM_one native'], '');
  assert.match(cells['BM_one node'], /^error: .*CMakeLists.txt:\d+ \(message\): no such platform$/);
});

test('the common flags, C sources, shared libraries and threads work on both sides', async () => {
  const top = `extern "C" int from_c(); int from_outer();
    static_assert(__cplusplus == 201103L && HAS_STDIO && LEVEL == 2, "");
    #if defined(__cpp_exceptions) || defined(__cpp_rtti)
    #error a flag is lost
    #endif`;
  const project = scratch({
    'main.cpp': source('BM_flags', 'std::to_string(from_c() + from_outer())', top),
    'part.c': 'int from_c(void) { int class = 1; return class; }',
    'inner.cpp': 'int from_inner() { int unused; return 20; }',
    'outer.cpp': 'int from_inner(); int from_outer() { return 300 + from_inner(); }',
    'registers.cpp': source('BM_shared', '"shared"'),
    'config.h.in': '#cmakedefine01 HAS_STDIO\n',
    'CMakeLists.txt': lists(
      `set(CMAKE_CXX_STANDARD 11)
      set(CMAKE_CXX_FLAGS "\${CMAKE_CXX_FLAGS} -march=native -Wall -Werror -fno-exceptions -fno-rtti")
      add_definitions(-mtune=native)
      set(CMAKE_RUNTIME_OUTPUT_DIRECTORY \${PROJECT_SOURCE_DIR}/bin)
      set(CMAKE_LIBRARY_OUTPUT_DIRECTORY \${PROJECT_SOURCE_DIR}/lib)
      include(CheckIncludeFileCXX)
      check_include_file_cxx(stdio.h HAS_STDIO)
      configure_file(config.h.in \${PROJECT_SOURCE_DIR}/config.h)
      ${FIND}
      find_package(Threads REQUIRED)
      add_library(inner SHARED inner.cpp)
      set_target_properties(inner PROPERTIES VERSION 1.2.3 SOVERSION 1)
      add_library(outer SHARED outer.cpp registers.cpp)
      target_link_libraries(outer PRIVATE inner PUBLIC benchmark::benchmark)
      add_executable(flags main.cpp part.c)
      target_compile_options(flags PRIVATE -O1 -ULEVEL -DLEVEL=1 -include \${PROJECT_SOURCE_DIR}/config.h
                             $<$<COMPILE_LANGUAGE:CXX>:-fipa-pta>)
      target_link_libraries(flags outer Threads::Threads -pthread)`,
      'C CXX',
    ),
  });
  const out = path.join(scratch(), 'out.json');
  const ours = ['--', '-O2', '-ULEVEL', '-DLEVEL=2'];
  const { cells, stderr } = await measure(project, 'native,node', '--out', out, ...ours);
  assert.deepEqual(cells, {
    'BM_flags native': '321',
    'BM_flags node': '321',
    'BM_shared native': 'shared',
    'BM_shared node': 'shared',
  });
  assert.match(stderr, /wasm build, so that no warning stops it: -Werror$/m);
  assert.match(
    stderr,
    /wasm build, being native only: -fipa-pta -march=native -mtune=native -pthread$/m,
  );
  assert.match(stderr, /though shared natively: inner outer$/m);
  const [native, node] = JSON.parse(fs.readFileSync(out)).targets.map((t) => t.environment.flags);
  assert.match(native, /^-O2 .*-march=native .*-std=gnu\+\+11/);
  assert.match(node, /^-O2 .*-fno-cxx-exceptions /);
  assert.doesNotMatch(node, /-march|-mtune|-pthread/);
});

test('-D reaches CMake, and without it the message names the option', async () => {
  const project = scratch({
    'one.cpp': source('BM_one', 'TEXT'),
    'CMakeLists.txt': lists(`option(THEIRS_DOCS "Build the manual" OFF)
      option(THEIRS_UNSAFE "Skip checks, for better performance in benchmarks" OFF)
      option(THEIRS_PERFECT_HASH "Enable the fastest table for benchmarks" OFF)
      option(THEIRS_TIMING "Build the benchmarks" OFF)
      if(THEIRS_TIMING)
        ${FIND}
        ${executables('one')}
        target_compile_definitions(one PRIVATE TEXT="\${TEXT}")
      endif()`),
  });
  const { status, stderr } = await untouched(project, ['run', project]);
  assert.equal(status, 2);
  assert.match(stderr, /may give one:\n {2}-DTHEIRS_TIMING=ON {2}\(Build the benchmarks\)\n$/);
  const { cells } = await measure(project, 'native', '-DTHEIRS_TIMING=ON', '-D', 'TEXT=a b');
  assert.deepEqual(cells, { 'BM_one native': 'a b' });

  for (const [args, message] of [
    [[project, '-DTHEIRS_TIMING'], /-D: write NAME=VALUE/],
    [[project, '--wasm-define', 'TEXT'], /--wasm-define: write NAME=VALUE/],
    [[project, '--preset', 'none'], /--preset none:\n.*presets/],
    [[path.join(project, 'one.cpp'), '--preset', 'a'], /--preset.* are for a project's CMake/],
    [[path.join(project, 'one.cpp'), '-DTEXT=1'], /a macro for the compiler follows --/],
  ]) {
    assert.match((await twintick(['run', ...args])).stderr, message);
  }
});

test("a failure to configure shows CMake's cause, at the project's own path", async () => {
  const project = scratch({
    '.gitmodules': '[submodule "t"]\n\tpath = extern/testing\n\turl = file:///nowhere/testing\n',
    'CMakeLists.txt': lists(`option(THEIRS_TESTS "" ON)
      add_subdirectory(extern/testing)`),
  });
  const { status, stderr } = await twintick(['run', withEmptyFolder(project, 'extern/testing')]);
  assert.equal(status, 2);
  assert.ok(stderr.includes(` ${project}/extern/testing\n`), stderr);
  assert.match(stderr, /does not contain a CMakeLists.txt[^]*-DTHEIRS_TESTS=OFF\n$/);
});

const READER = `#include <benchmark/benchmark.h>
#include <cstdio>
#include <string>
static std::string read(const char* name) {
  char text[32] = "none";
  if (FILE* file = std::fopen(name, "r")) { std::fgets(text, sizeof text, file); std::fclose(file); }
  return text;
}
int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::string label;
  for (int index = 1; index < argc; ++index) label += read(argv[index]) + ",";
  label += read(MADE);
  for (const char* name : {"data/in.txt", "new.txt"}) {
    FILE* file = std::fopen(name, "w");
    std::fputs("written", file);
    std::fclose(file);
  }
  benchmark::RegisterBenchmark("files", [label](benchmark::State& state) {
    for (auto _ : state) benchmark::ClobberMemory();
    state.SetLabel(label);
  });
  benchmark::RunSpecifiedBenchmarks();
}`;

test("main gets --arg, and the project's files, fresh and from nowhere else", async () => {
  const top = scratch({
    'outside.txt': 'outside',
    'project/data/in.txt': 'inside',
    'project/--a b': 'dashes',
    'project/reader.cpp': READER,
    'project/CMakeLists.txt': lists(`${FIND}
      ${executables('reader')}
      file(WRITE \${PROJECT_BINARY_DIR}/made.txt made)
      target_compile_definitions(reader PRIVATE MADE="\${PROJECT_BINARY_DIR}/made.txt")`),
  });
  const project = path.join(top, 'project');
  fs.symlinkSync('data/in.txt', path.join(project, 'inner'));
  fs.symlinkSync('../outside.txt', path.join(project, 'outer'));
  const targets = ['native', 'node', ...['chromium', 'firefox'].filter((name) => !whyNo(name))];
  const names = ['data/in.txt', '--a b', 'inner', 'outer', '../outside.txt', 'new.txt'];
  const { cells } = await measure(project, targets.join(), ...names.flatMap((n) => ['--arg', n]));
  const expected = 'inside,dashes,inside,none,none,none,made';
  assert.deepEqual(cells, Object.fromEntries(targets.map((name) => [`files ${name}`, expected])));
});

test('compare takes two projects, and pairs their suites', async () => {
  const timed = (nanoseconds) => `#include <benchmark/benchmark.h>
    static void BM_same(benchmark::State& state) {
      for (auto _ : state) state.SetIterationTime(${nanoseconds}e-9);
    }
    BENCHMARK(BM_same)->UseManualTime()->Iterations(10);`;
  const files = {
    'one.cpp': timed(100),
    'two.cpp': timed(100),
    'CMakeLists.txt': lists(`${FIND}\n${executables('one', 'two')}`),
  };
  const [before, after] = [scratch(files), scratch(files)];
  writeFiles(after, { 'two.cpp': timed(200) });
  const args = ['compare', before, after, '--targets', 'native', '--format', 'csv'];
  const { stdout, stderr, status } = await untouched(after, args);
  assert.equal(status, 1, stderr);
  assert.deepEqual(
    rowsOf(stdout).map(({ benchmark, verdict }) => `${benchmark.split('/')[0]} ${verdict}`),
    ['two:BM_same regressed', 'one:BM_same unchanged'],
  );
});
