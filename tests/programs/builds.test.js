// Programs from Make, autotools, Meson and CMake.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import which from 'which';
import { digestTree } from '../../shell/cache/digest.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { BRIEFLY, out, report } from '../support/csv-report.js';
import { skipFor } from '../support/missing.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { ACTS, folderWithActs, programs } from './acts.js';

const without = (tool) => skipFor(!which.sync(tool, { nothrow: true }) && `${tool} is missing`);
const run = (project, args, targets = 'native,node') =>
  report(['run', project, '--targets', targets, ...BRIEFLY, ...out(), ...args], scratch());

function assertRuns({ status, stderr, all }) {
  assert.equal(status, 0, stderr);
  assert.deepEqual(
    all.map((row) => row.status),
    ['ok', 'ok'],
  );
  assert.match(all[0].checksum, /^\w{16}$/);
}

test('the example builds anew beside what its user has built, and is left as it was', async () => {
  const project = scratch();
  fs.cpSync(path.join(packageRoot, 'examples/make-project'), project, { recursive: true });
  execFileSync('make', { cwd: project });
  const before = digestTree(project, ['.']);
  const args = ['run', '--targets', 'native,node', ...BRIEFLY, ...out()];
  assertRuns(await report(args, project));
  assert.equal(digestTree(project, ['.']), before);
  assert.doesNotMatch((await report(args, project)).stderr, /Running make/);

  const { stdout } = await twintick(['explain', '--quick', '--targets', 'native,node', ...out()], {
    cwd: project,
  });
  assert.match(stdout, /^lzw_pack +lzw\.c:\d+ +\d+ +\d+/m);
  assert.doesNotMatch(stdout, /not profiled/);
});

test('a Makefile may name its compiler, pass native flags, and run what it builds', async () => {
  const project = folderWithActs({
    'table.c':
      '#include <stdio.h>\nint main(void) { fputs("generated", fopen("table.txt", "w")); }',
    Makefile: `CC = gcc
all: bin/acts
\tgcc table.c -o table && ./table && bin/acts cat table.txt > again.txt
bin/acts: acts.c
\tmkdir -p bin && $(CC) -O2 -march=native -fno-tree-pre -Werror -static acts.c -Wl,-z,now -o $@ && strip $@
`,
  });
  const ended = await run(project, ['--make', 'make', ...programs('a=acts cat again.txt')]);
  assertRuns(ended);
  assert.match(ended.stderr, /Left out of the project's wasm build: .*-fno-tree-pre -march=native/);
});

test('a header that no rule names still counts, in the project or outside', async () => {
  const outside = scratch({ 'outer.h': '#define OUTER 1' });
  const project = scratch({
    'inner.h': '#define INNER 1',
    'say.c':
      '#include <stdio.h>\n#include "inner.h"\n#include "outer.h"\nint main(void) { printf("%d %d", INNER, OUTER); }',
  });
  const args = ['--make', 'make say', ...programs('a=say'), '--', `-I${outside}`];
  const checksum = async () => (await run(project, args, 'native')).all[0].checksum;
  const checksums = [await checksum()];
  writeFiles(project, { 'inner.h': '#define INNER 2' });
  checksums.push(await checksum());
  writeFiles(outside, { 'outer.h': '#define OUTER 2' });
  checksums.push(await checksum());
  assert.equal(new Set(checksums).size, 3);
});

test('a failed build shows the command, the first error and the log', async () => {
  const project = scratch({
    'bad.c': 'int main(void) { return absent; }',
    'good.c': 'int main(void) {}',
  });
  const { status, stderr } = await run(
    project,
    ['--make', 'make bad', ...programs('a=bad')],
    'native',
  );
  assert.equal(status, 2);
  assert.match(
    stderr,
    /--make make bad: it has failed for native:\nbad\.c:1:\d+: error: .absent. undeclared/,
  );
  assert.match(fs.readFileSync(/The whole log is in (.*)/.exec(stderr)[1], 'utf8'), /make: \*\*\*/);
  const other = await run(project, ['--make', 'make good', ...programs('a=bad')], 'native');
  assert.match(other.stderr, /it has linked no bad, but good/);
});

test("a project's program reads --data from outside by its absolute path", async () => {
  const file = path.join(scratch({ 'input.txt': 'elsewhere' }), 'input.txt');
  const project = folderWithActs();
  const args = ['--make', 'make acts', ...programs(`cat=acts cat ${file}`), '--data', file];
  assertRuns(await run(project, args));
  const bundle = path.join(scratch(), 'bundle');
  const built = await twintick(['build', project, ...args, '-o', bundle]);
  assert.equal(built.status, 0, built.stderr);
  assertRuns(await run(bundle, []));
});

test('configure runs its checks for each side', { skip: without('autoconf') }, async () => {
  const project = scratch({
    'configure.ac': `AC_INIT([size], [1])
AC_PROG_CC
AC_RUN_IFELSE([AC_LANG_PROGRAM([], [return sizeof(long) == 8;])], [WIDTH=4], [WIDTH=8])
AC_SUBST([WIDTH])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT`,
    'Makefile.in': 'size: size.c\n\t@CC@ @CFLAGS@ -DWIDTH=@WIDTH@ size.c -o size\n',
    'size.c': 'int main(void) { return WIDTH != sizeof(long); }',
  });
  assertRuns(
    await run(project, ['--make', 'autoconf && ./configure && make', ...programs('a=size')]),
  );
});

test('Meson builds with its libraries', { skip: without('meson') }, async () => {
  const project = folderWithActs({
    'none.c': 'int none;',
    'meson.build':
      "project('p', 'c')\nexecutable('acts', 'acts.c', link_with: library('none', 'none.c'))",
  });
  assertRuns(
    await run(project, [
      '--make',
      'meson setup out && meson compile -C out',
      ...programs('a=out/acts echo'),
    ]),
  );
});

test('a CMake target needs nothing more, and may start threads', async () => {
  const project = scratch({
    'CMakeLists.txt':
      'cmake_minimum_required(VERSION 3.22)\nproject(p CXX)\nadd_subdirectory(tool)',
    'tool/CMakeLists.txt': `add_executable(tool tool.cpp)
if(EMSCRIPTEN)
  set(CMAKE_EXE_LINKER_FLAGS "-s USE_PTHREADS=1 -sNODERAWFS")
endif()`,
    'tool/tool.cpp':
      '#include <cstdio>\n#include <thread>\nint main() { std::thread([] { std::puts("hello"); }).join(); }',
  });
  const ended = await run(project, programs('a=tool'));
  assertRuns(ended);
  assert.match(ended.stderr, /a starts threads/);
  assert.match(
    (await run(project, programs('a=other'), 'native')).stderr,
    /no executable 'other'.*it has tool/,
  );
});

test('a program keeps the runtime methods that its build exports, and may ask for Closure', async () => {
  const flags = ['-sEXPORTED_RUNTIME_METHODS=HEAPU8', '--closure=1'];
  const project = scratch({
    'poke.c': `#include <emscripten.h>
int main(void) { char byte = 1; EM_ASM({ Module.HEAPU8[$0] = 0; }, &byte); return *(volatile char*)&byte; }`,
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
project(p C)
add_executable(poke poke.c)
target_link_options(poke PRIVATE ${flags.join(' ')})`,
  });
  for (const [source, ...args] of [
    ['.'],
    ['.', '--make', `$CC poke.c -o poke ${flags.join(' ')}`],
    ['poke.c', '--', ...flags, '-sASSERTIONS'],
  ]) {
    const { status, stderr, all } = await report(
      ['run', source, '--targets', 'node', ...BRIEFLY, ...out(), ...programs('a=poke'), ...args],
      project,
    );
    assert.deepEqual([status, all[0]?.status], [0, 'ok'], stderr + all[0]?.message);
  }
});

test('compare and bisect find a slower program, with an input that git does not track', async () => {
  const { folder, commit } = repository();
  const settings = `make = "make acts"\nprogram = ["spin=acts spin", "cat=acts cat input.txt"]\ntargets = ["native"]`;
  const quick = ACTS.replace('spin(300)', 'spin(0)');
  const taking = (ms) => ({ 'acts.c': quick.replace('spin(30)', `spin(${ms})`) });
  const good = commit({
    ...taking(2),
    'twintick.toml': settings,
    '.gitignore': 'input.txt\ntwintick-results',
  });
  const slower = commit(taking(20));
  commit({ README: 'Later' });
  writeFiles(folder, { 'input.txt': 'downloaded' });
  const options = ['--margin', '200', '--samples', '1'];
  const { status, column, stderr } = await report(['compare', '--base', good, ...options], folder);
  assert.equal(status, 1, stderr);
  assert.deepEqual(
    [column('spin', 'verdict'), column('cat', 'verdict')],
    [['regressed'], ['unchanged']],
  );
  const found = await report(
    ['bisect', '--good', good, '--bad', 'HEAD', '--filter', 'spin', ...options],
    folder,
  );
  assert.equal(found.all[0].found_commit, slower);
});
