// A suite here names its benchmark after what it was built from, so `--list` shows which code would
// be measured.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

export const suite = (top, name, setters = '') => `#include <twintick/twintick.h>
${top}
TWINTICK_BENCHMARK(${name}, [](twintick::State& state) { for (auto _ : state) {} })${setters};
`;

export const project = (lines = '') => `cmake_minimum_required(VERSION 3.22)
project(mine CXX)
find_package(twintick REQUIRED)
twintick_add_suite(mine SOURCES a.cpp)
${lines}
`;

/** The names that `twintick run` lists, and whether it compiled a loose file for that. */
export async function listed(cwd, [source, ...args], { env, target = 'native' } = {}) {
  const run = await twintick(['run', source, '--list', '--targets', target, ...args], { cwd, env });
  assert.equal(run.status, 0, run.stderr);
  return { name: run.stdout.trim(), compiled: /^Compiling /m.test(run.stderr), log: run.stderr };
}

/** Makes `file`, an archive or a shared library, whose `function` returns `text`. */
export function makeLibrary(cwd, file, text, { name = 'v', flags = [] } = {}) {
  const source = `${file}.cpp`;
  writeFiles(cwd, { [source]: `const char* w(); const char* ${name}() { return ${text}; }` });
  const run = (program, ...args) => execFileSync(program, args, { cwd });
  if (path.extname(file) === '.so')
    return run('c++', '-shared', '-fPIC', source, ...flags, '-o', file);
  run('c++', '-c', source, '-o', `${file}.o`);
  return run('ar', 'rcs', file, `${file}.o`);
}
