// Machines that are unlike the one that tests run on, as stand-ins.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../../shell/targets/find-browser.js';
import { nativeCompiler } from '../../shell/toolchain/native-compiler.js';
import { setUpTool } from '../../shell/toolchain/tools.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

const SUITE = `#include <twintick/twintick.h>
TWINTICK_BENCHMARK("idle", [](twintick::State& state) { for (auto _ : state) twintick::clobber(); });
`;
const BRIEF = ['--rounds=1', '--samples=1', '--iterations=10', '--format=csv'];

/** The environment in which `process[key]` is `value`. */
function pretending(key, value) {
  const code = `Object.defineProperty(process,'${key}',{value:'${value}'})`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${code}` };
}

test('Windows is sent to WSL', async () => {
  const { status, stderr } = await twintick(['run'], { env: pretending('platform', 'win32') });
  assert.equal(status, 2);
  assert.match(stderr, /^twintick does not run on Windows.*WSL/);
});

test('on Arm, Emscripten is to come from the emsdk, though there is a conda client', async () => {
  const bin = scratch({ micromamba: '#!/bin/sh\n', git: '#!/bin/sh\n', python3: '#!/bin/sh\n' });
  const doctor = async (arch) => {
    const env = { PATH: bin, EMSDK: '', TWINTICK_CACHE: scratch(), ...pretending('arch', arch) };
    return (await twintick(['doctor'], { env })).stdout;
  };
  assert.match(await doctor('arm64'), /Emscripten +later .*the emsdk/);
  assert.match(await doctor('x64'), /Emscripten +later .*micromamba/);
});

test("a browser that does not start gives its own reason, to doctor and in a run's cells", async () => {
  const folder = scratch({
    'suite.cpp': SUITE,
    chromium: `#!/bin/sh
[ "$1" = --version ] && echo Chromium 1 && exit
echo '[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!' >&2; echo '#0 0x55' >&2; exit 133`,
    firefox: `#!/bin/sh
[ "$1" = --version ] && echo Firefox 1 && exit
echo 'libgtk-3.so.0: cannot open shared object file' >&2; exit 255`,
  });
  const env = {
    TWINTICK_CHROMIUM: path.join(folder, 'chromium'),
    TWINTICK_FIREFOX: path.join(folder, 'firefox'),
  };
  const { stdout } = await twintick(['doctor'], { env });
  assert.match(stdout, /chromium +broken .*no usable sandbox.*AppArmor/);
  assert.match(stdout, /firefox +broken .*libgtk-3\.so\.0/);

  const args = ['run', 'suite.cpp', '--targets=node,chromium,firefox', ...BRIEF];
  const [node, chromium, firefox] = rowsOf((await twintick(args, { env, cwd: folder })).stdout);
  assert.equal(node.status, 'ok');
  assert.match(chromium.message, /no usable sandbox/);
  assert.match(firefox.message, /libgtk-3\.so\.0/);
});

test("a snap's Firefox gets a profile that it can see, which is removed afterwards", async () => {
  const home = scratch({
    'root/snap/bin/firefox': `#!/bin/sh
case "$*" in *"--profile $HOME/snap/firefox/common/"*) exec '${findBrowser('firefox')}' "$@";; esac
echo 'Could not find profile folder.' >&2; exit 1`,
    firefox: '#!/bin/sh\nexec "$HOME"/root/snap/bin/firefox "$@"\n',
  });
  const env = { HOME: home, TWINTICK_FIREFOX: path.join(home, 'firefox') };
  const { stdout } = await twintick(['doctor'], { env });
  assert.match(stdout, /firefox +ok +firefox \d+/i);
  assert.match(stdout, /chromium +ok +\w*Chrome \d+/);
  assert.deepEqual(fs.readdirSync(path.join(home, 'snap/firefox/common')), []);
});

test('a suite links without a static C++ runtime, and starts first without priorities', async () => {
  const rules = fileURLToPath(new URL('../../cmake/suite.cmake', import.meta.url));
  const folder = scratch({
    'c++': `#!/bin/sh
case "$*" in *-static-libstdc++*) echo 'ld: cannot find -lstdc++' >&2; exit 1;; esac
exec ${nativeCompiler().command.join(' ')} '-Dconstructor(priority)=constructor' "$@"`,
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
project(order CXX)
include("${rules}")
set(TWINTICK_VARIANT native)
foreach(part IN ITEMS gbench runner variant)
  add_library(twintick_\${part} INTERFACE)
endforeach()
twintick_add_suite(order SOURCES order.cpp)`,
    'order.cpp': `#include <cstdio>
static const int initialised = std::puts("suite");
extern "C" void twintick_prepare_process() { std::puts("runner"); }
int main() {}`,
  });
  const env = { CXX: path.join(folder, 'c++') };
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, env: { ...process.env, ...env }, encoding: 'utf8' });
  const [cmake, ninja] = [await setUpTool('cmake', () => {}), await setUpTool('ninja', () => {})];
  run(cmake, '-Bbuild', '-GNinja', `-DCMAKE_MAKE_PROGRAM=${ninja}`, '-DCMAKE_BUILD_TYPE=Release');
  run(cmake, '--build', 'build');
  assert.equal(run(path.join(folder, 'build/bench_order')), 'runner\nsuite\n');

  const absent = { TWINTICK_CHROMIUM: 'absent', TWINTICK_FIREFOX: 'absent' };
  const { stdout } = await twintick(['doctor'], { env: { ...env, ...absent } });
  assert.match(stdout, /static runtime +missing .*dnf install libstdc\+\+-static/);
});

// With assertions, a module refuses a setting that its link has not named.
test("a module takes its host's settings by our list, and not by Emscripten's own", async () => {
  const cwd = scratch({ 'suite.cpp': SUITE });
  const args = ['run', 'suite.cpp', '--targets=node', ...BRIEF, '--', '-sASSERTIONS'];
  const listed = await twintick(args, { cwd });
  assert.equal(rowsOf(listed.stdout)[0]?.status, 'ok', listed.stderr);

  const { stderr } = await twintick([...args, '--pre-js', 'status.js'], {
    cwd: scratch({ 'suite.cpp': SUITE, 'status.js': 'Module["statusMessage"] = "";' }),
  });
  assert.match(stderr, /statusMessage.*INCOMING_MODULE_JS_API/);
});
