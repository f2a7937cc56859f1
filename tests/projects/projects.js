// Small projects that know only Google Benchmark.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { digestTree } from '../../shell/cache/digest.js';
import { cachePath } from '../../shell/cache/entries.js';
import { CMAKE_VERSIONS } from '../../shell/toolchain/tools.js';
import { skipFor } from '../support/missing.js';
import { rowsOf, twintick } from '../support/twintick.js';

/** Nothing listens there, so a project that tries to download Google Benchmark fails. */
export const ADDRESS = 'file:///nowhere/google/benchmark.git';

export const lists = (lines, languages = 'CXX') => `cmake_minimum_required(VERSION 3.14)
project(theirs ${languages})
${lines}
`;

/** A source with one benchmark, whose label is the C++ expression `label`. */
export const source = (name, label = '""', top = '') => `#include <benchmark/benchmark.h>
#include <string>
${top}
static void ${name}(benchmark::State& state) {
  for (auto _ : state) benchmark::ClobberMemory();
  state.SetLabel(${label});
}
BENCHMARK(${name});
`;

const BRIEFLY = ['--rounds', '1', '--samples', '2', '--iterations', '2', '--format', 'csv'];

const stateOf = (project) => [
  fs.readdirSync(project, { recursive: true }),
  digestTree(project, ['.']),
];

/** Runs a command on the project, and checks that its folder stays as it was. */
export async function untouched(project, args, options) {
  const before = stateOf(project);
  const run = await twintick(args, options);
  assert.deepEqual(stateOf(project), before);
  return run;
}

/** `cells` has each row's label, or its status and message, by "benchmark target". */
async function measureWith(env, project, targets, ...more) {
  const args = ['run', project, '--targets', targets, ...BRIEFLY, ...more];
  const run = await untouched(project, args, { env });
  assert.notEqual(run.status, 2, run.stderr);
  const rows = rowsOf(run.stdout);
  const text = ({ status, label, message }) => (status === 'ok' ? label : `${status}: ${message}`);
  const cells = Object.fromEntries(
    rows.map((row) => [`${row.benchmark} ${row.target}`, text(row)]),
  );
  return { ...run, rows, cells };
}

export const measure = (...args) => measureWith({}, ...args);

/** `measure` under the 'oldest' or the 'newest' CMake, as .ci/run installs it; else the machine's. */
export function measureUnder(age) {
  const bin = cachePath('toolchain', `cmake-${CMAKE_VERSIONS[age]}`, 'bin');
  skipFor(!fs.existsSync(bin) && `${bin} is missing`);
  // The downloads of these tests are from servers of their own.
  const env = { PATH: `${bin}:${process.env.PATH}`, no_proxy: '127.0.0.1' };
  return (...args) => measureWith(env, ...args);
}

export const FIND = 'find_package(benchmark REQUIRED)';
export const executables = (...names) => `foreach(name ${names.join(' ')})
  add_executable(\${name} \${name}.cpp)
  target_link_libraries(\${name} benchmark::benchmark)
endforeach()`;

export function withEmptyFolder(project, folder) {
  fs.mkdirSync(path.join(project, folder), { recursive: true });
  return project;
}
