// Revisions, builds and the working tree compile only what none of them has, and in a comparison
// each round has another link order.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

const tools = scratch({ 'c++': '#!/bin/sh\necho "$@" >> "$COMMANDS"\nexec g++ "$@"\n' });
const BRIEFLY = ['--targets=native', '--rounds=1', '--samples=1', '--iterations=1'];

/** Its time is what `value()` gives, and its label what `place()` does. */
const BENCH = `#include <benchmark/benchmark.h>
int value();
const char* place();
static void row(benchmark::State& state) {
  for (auto _ : state) state.SetIterationTime(value() * 1e-9);
  state.SetLabel(place());
}
BENCHMARK(row)->UseManualTime();
BENCHMARK_MAIN();`;
const FILES = {
  'bench.cpp': BENCH,
  'value.cpp': '#include <value.h>\nint value() { return VALUE; }',
  'place.cpp': 'const char* place() { return __FILE__; }',
  'early/other.h': '',
  'late/value.h': '#define VALUE 100',
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
    project(p CXX)
    find_package(benchmark REQUIRED)
    add_executable(bench bench.cpp value.cpp place.cpp)
    target_compile_features(bench PRIVATE cxx_std_20)
    target_include_directories(bench PRIVATE early late)
    target_link_libraries(bench benchmark::benchmark)`,
};

for (const [kind, sources] of [
  ['loose files', ['bench.cpp', 'value.cpp', 'place.cpp', '--', '-Iearly', '-Ilate']],
  ['a project', ['.']],
]) {
  test(`${kind}: an object is compiled once, unless a header or its __FILE__ differs`, async () => {
    const { folder: cwd, commit } = repository();
    const [commands, out] = ['commands', 'out.json'].map((name) => path.join(scratch(), name));
    const against = async (base) => {
      fs.writeFileSync(commands, '');
      const env = { COMMANDS: commands, CMAKE_CXX_COMPILER_LAUNCHER: '' };
      const options = [`--build=b=CXX=${tools}/c++`, ...BRIEFLY, '--format=csv', '--out', out];
      const run = await twintick(['compare', '--base', base, ...options, ...sources], { cwd, env });
      assert.ok(run.stdout, run.stderr);
      const [row] = rowsOf(run.stdout);
      const compiles = fs
        .readFileSync(commands, 'utf8')
        .matchAll(/ -c .*?(bench|value|place)\.cpp/g);
      const labels = JSON.parse(fs.readFileSync(out, 'utf8')).measurements.map((m) => m.label);
      assert.notEqual(labels[0], labels[1]);
      return [
        Math.round(row.old_ns),
        Math.round(row.new_ns),
        ...[...compiles].map((m) => m[1]).sort(),
      ];
    };
    commit(FILES);
    assert.deepEqual(await against('HEAD'), [100, 100, 'bench', 'place', 'place', 'value']);
    commit({ README: 'words' });
    writeFiles(cwd, { 'late/value.h': '#define VALUE 200' });
    assert.deepEqual(await against('HEAD'), [100, 200, 'place', 'value']);
    commit({ 'early/value.h': '#define VALUE 300' });
    fs.rmSync(path.join(cwd, 'early/value.h'));
    const [before, after, ...compiled] = await against('HEAD');
    assert.deepEqual([before, after, compiled.includes('bench')], [300, 200, false]);
  });
}

test('a header that the build generates anew is not passed over for a shared object', async () => {
  const cwd = scratch({
    ...FILES,
    'value.txt': '#define VALUE 1',
    'CMakeLists.txt': `${FILES['CMakeLists.txt']}
      add_custom_command(OUTPUT made/value.h DEPENDS value.txt
                         COMMAND \${CMAKE_COMMAND} -E copy \${CMAKE_SOURCE_DIR}/value.txt made/value.h)
      target_sources(bench PRIVATE made/value.h)
      target_include_directories(bench BEFORE PRIVATE \${CMAKE_BINARY_DIR}/made)`,
  });
  const time = async (files) => {
    writeFiles(cwd, files);
    const run = await twintick(['run', '.', ...BRIEFLY, '--format=csv'], { cwd });
    return Math.round(rowsOf(run.stdout)[0]?.time_ns) || run.stderr;
  };
  assert.equal(await time({}), 1);
  assert.equal(await time({ 'value.cpp': `${FILES['value.cpp']}\n` }), 1);
  assert.equal(await time({ 'value.cpp': FILES['value.cpp'], 'value.txt': '#define VALUE 2' }), 2);
});

test('functions and static data lie elsewhere in each round of a comparison', async () => {
  const source = `#include <benchmark/benchmark.h>
    #include <cstdint>
    [[gnu::noinline]] int one(int x) { return x + 1; }
    [[gnu::noinline]] int two(int x) { return x * 3; }
    static char data[8];
    static void row(benchmark::State& state) {
      for (auto _ : state) benchmark::DoNotOptimize(data);
      state.counters["code"] = std::intptr_t(&two) - std::intptr_t(&one);
      state.counters["data"] = std::uintptr_t(data) % 4096;
    }
    BENCHMARK(row);
    BENCHMARK_MAIN();`;
  const cwd = scratch({
    'bench.cpp': source,
    'CMakeLists.txt': FILES['CMakeLists.txt'].replace(' value.cpp place.cpp', ''),
  });
  const places = async (...command) => {
    const options = ['--targets=native', '--rounds=8', '--samples=1', '--iterations=1'];
    const run = await twintick([...command, ...options, '--format=json'], { cwd });
    assert.ok(run.stdout, run.stderr);
    const { rounds } = JSON.parse(run.stdout).measurements[0];
    const valueOf = (round, name) => round.counters.find((each) => each.name === name).value;
    return ['code', 'data'].map((name) => new Set(rounds.map((each) => valueOf(each, name))).size);
  };
  for (const side of ['bench.cpp', '.']) {
    const counts = await places('compare', side, side);
    assert.ok(Math.min(...counts) >= 4, `${side}: ${counts}`);
  }
  assert.deepEqual(await places('run', 'bench.cpp'), [1, 1]);
});

test("a pass over a link's JavaScript runs once for each text, and a failure is not kept", () => {
  const cwd = scratch({
    'acorn-optimizer.mjs': `import fs from 'node:fs';
      const [file, ...passes] = process.argv.slice(2);
      fs.appendFileSync('calls', '.');
      console.log(fs.readFileSync(file, 'utf8').toUpperCase(), ...passes);
      process.exitCode = Number(passes.includes('bad'));`,
  });
  const env = {
    ...process.env,
    TWINTICK_LINK_NODE: process.execPath,
    TWINTICK_PASSES: `${cwd}/a b`,
  };
  const script = new URL('../../shell/trees/node-for-links.sh', import.meta.url).pathname;
  const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
  const pass = (text, ...words) => {
    writeFiles(cwd, { 'in.js': text });
    const args = ['./acorn-optimizer.mjs', 'in.js', ...words];
    const { status, stdout } = spawnSync(script, args, { cwd, env, encoding: 'utf8' });
    return [status, stdout, read('calls').length];
  };
  assert.deepEqual(pass('one', 'x'), [0, 'ONE x\n', 1]);
  assert.deepEqual([pass('one', 'x', '-o', 'o ut'), read('o ut')], [[0, '', 1], 'ONE x\n']);
  assert.deepEqual(pass('two', 'x'), [0, 'TWO x\n', 2]);
  assert.deepEqual(pass('two', 'y'), [0, 'TWO y\n', 3]);
  assert.deepEqual([pass('two', 'bad')[0], pass('two', 'bad')], [1, [1, '', 5]]);
});
