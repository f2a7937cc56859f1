// The user's flags reach every command that reads a source, and the link's flags are CMake's word.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { project, suite } from '../builders/listed.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

const TOP = `#include <ours.h>
#warning not fatal
static_assert(THEIRS && CACHED);`;

// CMake scans from 3.28 on. GCC can from 14 on, so an older one gets its preprocessor for a scanner.
const SCANNING = `set_target_properties(bench_mine PROPERTIES CXX_STANDARD 20 CXX_SCAN_FOR_MODULES ON)
if(NOT CMAKE_CXX_SCANDEP_SOURCE)
  set(CMAKE_CXX_MODULE_MAP_FORMAT clang)
  set(CMAKE_CXX_MODULE_MAP_FLAG @<MODULE_MAP_FILE>)
  set(CMAKE_CXX_SCANDEP_SOURCE
      "<CMAKE_CXX_COMPILER> <INCLUDES> <FLAGS> -M -MT <DYNDEP_FILE> -MF <DEP_FILE> <SOURCE> && sh \${CMAKE_SOURCE_DIR}/no-modules <OBJECT> > <DYNDEP_FILE>")
endif()`;

test("flags reach the scan, the compiler and the link, through the project's own launchers", async () => {
  const cwd = scratch({
    'a.cpp': suite(TOP, '"a"'),
    'inc/ours.h': '',
    define: 'name=$1; shift; exec "$@" -D$name',
    'no-modules': `echo '{"version": 0, "rules": [{"primary-output": "'$1'"}]}'`,
    'CMakeLists.txt': project(`${SCANNING}
      set(define \${CMAKE_SOURCE_DIR}/define)
      set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh \${define} THEIRS")
      set_property(TARGET bench_mine PROPERTY CXX_COMPILER_LAUNCHER sh \${define} CACHED)
      target_compile_options(bench_mine PRIVATE -Werror)
      add_custom_command(TARGET bench_mine PRE_LINK COMMAND true -Os -fno-such -o other)
      target_link_options(bench_mine PRIVATE -Wl,--gc-sections)`),
  });
  const quick = ['--rounds=1', '--samples=2', '--iterations=2', '--out=results.json'];
  const flags = ['--', '-O1', '-Iinc', '-lm', '-Wl,--defsym=a$b=0'];
  const run = await twintick(['run', '.', '--targets=native', ...quick, ...flags], { cwd });
  assert.equal(run.status, 0, run.stderr);
  const [, shown] = /"link_flags": ?"(.*?)"/.exec(fs.readFileSync(`${cwd}/results.json`, 'utf8'));
  assert.match(shown, /^-O1 .*-Wl,--gc-sections .*-lm '-Wl,--defsym=a\$b=0'$/);
  assert.doesNotMatch(shown, /-fno-such/);
});
