// Each case runs the set-up in a process of its own, with an empty cache and a PATH of stand-ins.
// The stand-ins' em++ leads to the real one, so the test link is real.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { setUpEmscripten } from '../../shell/toolchain/emscripten.js';
import { scratch, writeFiles } from '../support/scratch.js';

const real = await setUpEmscripten(console.error);
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const realSettings = Object.entries(real.env)
  .filter(([name]) => /^(EM|PATH$)/.test(name))
  .map(([name, value]) => `export ${name}=${quote(value)}\n`);
const workingCompiler = `#!/bin/sh\n${realSettings.join('')}exec ${quote(`${real.root}/em++`)} "$@"\n`;
const moduleUrl = (name) => new URL(`../../shell/${name}.js`, import.meta.url).href;

function machine(programs = {}) {
  const home = scratch({ 'real/em++': workingCompiler, calls: '' });
  writeFiles(path.join(home, 'bin'), { '.keep': '', ...programs });
  for (const name of ['git', 'sh', 'mkdir', 'cp', 'sleep']) {
    fs.symlinkSync(which.sync(name), path.join(home, 'bin', name));
  }
  const env = {
    HOME: home,
    PATH: path.join(home, 'bin'),
    TWINTICK_CACHE: path.join(home, 'cache'),
    TWINTICK_EMSDK_URL: path.join(home, 'emsdk'),
  };
  const calls = () => fs.readFileSync(path.join(home, 'calls'), 'utf8').split('\n').filter(Boolean);
  return { home, env, calls };
}

function start({ env }, file = 'toolchain/emscripten', name = 'setUpEmscripten', ...args) {
  const script = `const { ${name} } = await import('${moduleUrl(file)}');
    console.log(JSON.stringify(await ${name}(...${JSON.stringify(args)}, console.error).catch((error) => ({ [error.name]: error.message }))));`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { env });
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { child, result: done.then(([out, log]) => ({ value: out && JSON.parse(out), log })) };
}

const setUp = (...args) => start(...args).result;

function ownEmscripten(version) {
  return {
    emcc: `#!/bin/sh\necho emcc >> "$HOME/calls"\necho "emcc (Emscripten gcc/clang-like replacement) ${version}"\n`,
    'em-config': '#!/bin/sh\necho "$HOME/real"\n',
  };
}

const micromamba = `#!/bin/sh
echo "$*" >> "$HOME/calls"
root=$5/lib/emscripten-4.0.9
mkdir -p "$root/cache/sysroot/lib/wasm32-emscripten"
if [ -e "$HOME/stall" ]; then echo > "$5/half-written"; exec sleep 60; fi
cp "$HOME/real/em++" "$root"
`;

function addEmsdk({ home }) {
  const cwd = path.join(home, 'emsdk');
  writeFiles(cwd, {
    emsdk: `#!/bin/sh
echo "emsdk $*" >> "$HOME/calls"
mkdir -p upstream/emscripten
cp "$HOME/real/em++" upstream/emscripten
`,
  });
  const git = (...args) =>
    execFileSync('git', args, { cwd, env: { HOME: home, PATH: process.env.PATH }, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '-m', 'Stand in');
  git('tag', '4.0.9');
}

test("the user's Emscripten 4 comes first, and is tested only once", async () => {
  const host = machine({ ...ownEmscripten('4.0.1'), micromamba });
  assert.equal((await setUp(host)).value.version, '4.0.1');
  const again = await setUp(host);
  assert.equal(again.value.origin, 'your own');
  assert.equal(again.log, '');
  assert.deepEqual(host.calls(), ['emcc']);
});

test('an Emscripten whose optimised link fails is passed over, with the cause', async () => {
  const host = machine(ownEmscripten('4.0.9'));
  writeFiles(host.home, {
    'real/em++': '#!/bin/sh\necho "Unknown option --no-stack-ir" >&2\nexit 1\n',
  });
  assert.match((await setUp(host)).value.UserError, /test link failed:\s+Unknown option/);
});

test('an old Emscripten gives way to conda-forge, installed once by concurrent runs', async () => {
  const host = machine({ ...ownEmscripten('3.1.6'), micromamba });
  const results = await Promise.all([setUp(host), setUp(host)]);
  assert.deepEqual(
    results.map(({ value }) => value.origin),
    ['conda-forge', 'conda-forge'],
  );
  assert.match(results[0].log + results[1].log, /version 3\.1\.6 is older than 4/);
  assert.equal(host.calls().filter((call) => call.includes('emscripten=4.0.9')).length, 1);
  assert.equal(host.calls().filter((call) => call.includes('binaryen=121')).length, 1);
});

test('an interrupted install is thrown away and done again', async () => {
  const host = machine({ micromamba });
  writeFiles(host.home, { stall: '' });
  const leftovers = () =>
    fs.readdirSync(host.home, { recursive: true }).filter((file) => file.endsWith('half-written'));
  const { child, result } = start(host);
  while (!leftovers().length && child.exitCode === null) await sleep(20);
  child.kill('SIGINT');
  assert.equal((await result).value, '');

  fs.rmSync(path.join(host.home, 'stall'));
  assert.equal((await setUp(host)).value.origin, 'conda-forge');
  assert.deepEqual(leftovers(), []);
});

test('where conda fails, the pinned emsdk is cloned, installed and activated, once', async () => {
  const host = machine({ conda: '#!/bin/sh\nexit 1\n' });
  addEmsdk(host);
  assert.equal((await setUp(host)).value.origin, 'emsdk');
  assert.equal((await setUp(host)).log, '');
  assert.deepEqual(host.calls(), ['emsdk install 4.0.9', 'emsdk activate 4.0.9']);
});

test('with no way to get a toolchain, the error says what to install', async () => {
  const { value } = await setUp(machine());
  assert.match(value.UserError, /install micromamba, mamba or conda/);
  assert.match(
    value.UserError,
    /emcc: not on PATH\n.*conda-forge: none.*\n.*emsdk: git clone failed/,
  );
  const tool = await setUp(machine(), 'toolchain/tools', 'setUpTool', 'ninja');
  assert.match(tool.value.UserError, /apt-get install ninja-build/);
});

test("the machine's CMake is used if it is recent enough, and else one is installed", async () => {
  const cmake = (version) => `#!/bin/sh\necho cmake version ${version}\n`;
  const recent = machine({ micromamba, cmake: cmake('3.100.1') });
  const own = await setUp(recent, 'toolchain/tools', 'setUpTool', 'cmake');
  assert.deepEqual([own.value, recent.calls()], [path.join(recent.home, 'bin/cmake'), []]);

  const old = machine({ micromamba, cmake: cmake('3.9.6') });
  const installed = await setUp(old, 'toolchain/tools', 'setUpTool', 'cmake');
  assert.ok(installed.value.startsWith(old.env.TWINTICK_CACHE));
  assert.match(old.calls().join('\n'), /^create .* conda-forge cmake=[\d.]+$/);
});

test('a cache that cannot be written names the setting that moves it', async () => {
  const host = machine({ micromamba });
  host.env.TWINTICK_CACHE = path.join(host.home, 'calls/cache');
  assert.match(
    (await setUp(host, 'toolchain/tools', 'setUpTool', 'cmake')).value.UserError,
    /set TWINTICK_CACHE/,
  );
});

test('doctor explains a bare machine, and installs nothing', async () => {
  const host = machine();
  const { value } = await setUp(host, 'doctor', 'doctor');
  assert.match(value, /C\+\+ compiler +missing .*apt-get install g\+\+/);
  assert.match(value, /CMake +missing .*apt-get install cmake/);
  assert.match(value, /libraries +missing .*apt-get install libfmt-dev/);
  assert.match(value, /Emscripten +missing .*install micromamba/);
  assert.match(value, /node +ok/);
  assert.match(value, /cache +ok .*\n +0 GB of builds; the cap is 5 GB/);
  assert.ok(!fs.existsSync(host.env.TWINTICK_CACHE));
});
