// Says what twintick would use on this machine, and how to get what is missing. It installs nothing.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { UserError } from '../portable/errors.js';
import { cacheCap, cacheSize } from './cache/cap.js';
import { cachePath } from './cache/entries.js';
import { browserAdvice, findBrowser } from './targets/find-browser.js';
import { tryBrowser } from './targets/start-browser.js';
import { findConda } from './toolchain/conda.js';
import { INSTALL_EMSCRIPTEN, presentEmscripten } from './toolchain/emscripten.js';
import { condaInstaller } from './toolchain/emscripten-conda.js';
import { findUserEmscripten, storedVerdict } from './toolchain/emscripten-user.js';
import { ALL_LIBRARIES, INSTALL_LIBRARIES, pinnedLibrary } from './toolchain/libraries.js';
import { nativeCompiler } from './toolchain/native-compiler.js';
import { run } from './toolchain/run.js';
import { packageRoot } from './toolchain/toolchain.js';
import { presentTool, toolAdvice } from './toolchain/tools.js';

/**
 * `later` is for what the first build fetches by itself.
 * @typedef {[status: 'ok' | 'later' | 'missing' | 'broken', detail: string]} Finding
 */

const NO_STATIC_RUNTIME =
  "a bundle's native programs will need a libstdc++ as new as this machine's " +
  '(Fedora, RHEL: dnf install libstdc++-static)';
const PMU_FOLDER = '/sys/bus/event_source/devices';
const PARANOID_FILE = '/proc/sys/kernel/perf_event_paranoid';

/** @param {string[]} command */
async function versionOf(...command) {
  const failure = `${command[0]} does not run; reinstall it`;
  const { stdout } = await run(failure, [...command, '--version'], { timeout: 20_000 });
  return `${stdout.trim().split('\n')[0]} (${command[0]})`;
}

/** @returns {Finding} */
function cache() {
  let nearest = cachePath();
  while (!fs.existsSync(nearest)) nearest = path.dirname(nearest);
  try {
    fs.accessSync(path.join(nearest, path.sep), fs.constants.W_OK);
  } catch {
    return ['missing', `${cachePath()} cannot be written; set TWINTICK_CACHE to a writable folder`];
  }
  const [cap, size] = [cacheCap(), cacheSize()].map((bytes) => `${+(bytes / 1e9).toFixed(2)} GB`);
  return ['ok', `${cachePath()}\n${size} of builds; the cap is ${cap} (TWINTICK_CACHE_GB)`];
}

/** @returns {Promise<Finding>} */
async function compiler() {
  const { command } = nativeCompiler();
  const failure = `${command[0]} cannot compile C++20; install g++ 12 or clang 14 or later, and set CXX`;
  const test = ['-std=c++20', '-fsyntax-only', '-include', 'coroutine', '-x', 'c++', '/dev/null'];
  await run(failure, [...command, ...test]);
  return ['ok', await versionOf(...command)];
}

/** @returns {Promise<Finding>} */
async function staticRuntime() {
  if (process.platform === 'darwin') return ['ok', 'macOS needs none'];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'twintick-'));
  const link = [...nativeCompiler().command, '-static-libstdc++', '-static-libgcc', 'empty.cpp'];
  try {
    fs.writeFileSync(path.join(folder, 'empty.cpp'), 'int main() {}\n');
    await run(NO_STATIC_RUNTIME, link, { cwd: folder });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  return ['ok', "a bundle's native programs carry their C++ runtime"];
}

/**
 * @param {import('./toolchain/tools.js').Tool} name
 * @returns {Promise<Finding>}
 */
async function tool(name) {
  const present = await presentTool(name);
  if (present) return ['ok', await versionOf(present)];
  const conda = findConda();
  return conda
    ? ['later', `the first build installs it with ${conda}`]
    : ['missing', toolAdvice(name)];
}

/**
 * For the system's libraries CMake is asked, so that the answer is the one a build would get.
 * @returns {Promise<Finding>}
 */
async function libraries() {
  const pinned = ALL_LIBRARIES.map(pinnedLibrary);
  if (pinned.every((library) => library?.installed)) return ['ok', 'from conda-forge'];
  if (pinned.every(Boolean)) {
    return ['later', `a build that needs one installs it with ${findConda()}`];
  }
  const [cmake, ninja] = [await presentTool('cmake'), await presentTool('ninja')];
  if (!cmake || !ninja) return ['missing', INSTALL_LIBRARIES];
  const tree = fs.mkdtempSync(path.join(os.tmpdir(), 'twintick-'));
  const options = ['--log-level=ERROR', '-GNinja', `-DCMAKE_MAKE_PROGRAM=${ninja}`];
  await run('CMake cannot configure twintick', [
    cmake,
    ...options,
    '-S',
    packageRoot,
    '-B',
    tree,
  ]).finally(() => fs.rmSync(tree, { recursive: true, force: true }));
  return ['ok', "the system's"];
}

/** @returns {Finding} */
function emscripten() {
  const user = findUserEmscripten();
  const verdict = user && storedVerdict(user.folder);
  if (user && !verdict) return ['later', `the first build tests ${user.emcc}`];
  const passedOver =
    verdict && 'rejected' in verdict
      ? `\n${user.emcc} is not used: ${verdict.rejected}\nOnce that is mended, delete ${user.folder}`
      : '';
  const present = presentEmscripten();
  if (present)
    return ['ok', `${present.version}, ${present.origin} (${present.root})${passedOver}`];
  const hasGit = ['git', 'python3'].every((name) => which.sync(name, { nothrow: true }));
  const means = condaInstaller.obstacle?.() ? hasGit && 'the emsdk, from GitHub' : findConda();
  if (!means) return ['missing', INSTALL_EMSCRIPTEN + passedOver];
  return ['later', `the first build installs it with ${means}${passedOver}`];
}

/**
 * @param {'chromium' | 'firefox'} name
 * @returns {Promise<Finding>}
 */
async function browser(name) {
  const program = findBrowser(name);
  if (!program) return ['missing', browserAdvice(name)];
  try {
    return ['ok', `${await tryBrowser(name, program)} (${program})`];
  } catch (error) {
    return ['broken', `${program}: ${/** @type {Error} */ (error).message}`];
  }
}

/** @returns {Promise<Finding>} */
async function bun() {
  const program = process.env.TWINTICK_BUN || which.sync('bun', { nothrow: true });
  if (program) return ['ok', await versionOf(program)];
  return ['missing', 'only for `--targets bun`; put it on PATH (conda-forge has it)'];
}

/** @returns {Finding} */
function hardwareCounters() {
  if (!fs.existsSync(PARANOID_FILE)) {
    return ['missing', 'they need Linux with perf_event_open'];
  }
  const units = fs.existsSync(PMU_FOLDER) ? fs.readdirSync(PMU_FOLDER) : [];
  if (!units.some((name) => /^(cpu|armv\d)/.test(name))) {
    return ['missing', 'the kernel sees no PMU; use bare metal or a VM with a virtual PMU'];
  }
  const level = Number(fs.readFileSync(PARANOID_FILE, 'utf8'));
  if (level > 2 && process.getuid?.() !== 0) {
    return ['missing', `kernel.perf_event_paranoid is ${level}; set it to 2 with sysctl, as root`];
  }
  return ['ok', 'the kernel has a PMU; `--counters` says why if it refuses an event'];
}

/** @type {Record<string, Record<string, () => Finding | Promise<Finding>>>} */
const SECTIONS = {
  Toolchain: {
    cache,
    'C++ compiler': compiler,
    'static runtime': staticRuntime,
    CMake: () => tool('cmake'),
    Ninja: () => tool('ninja'),
    libraries,
    Emscripten: emscripten,
  },
  Targets: {
    node: () => ['ok', `${process.version} (${process.execPath})`],
    chromium: () => browser('chromium'),
    firefox: () => browser('firefox'),
    bun,
  },
  Counters: {
    hardware: hardwareCounters,
    software: () => ['ok', 'CPU time, page faults and context switches, natively'],
  },
};

/**
 * @param {string} name
 * @param {() => Finding | Promise<Finding>} check
 */
async function row(name, check) {
  let finding;
  try {
    finding = await check();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    finding = ['missing', error.message];
  }
  const start = `  ${name.padEnd(18)}${finding[0].padEnd(9)}`;
  return `${start}${finding[1].replace(/\n+/g, `\n${' '.repeat(start.length)}`)}\n`;
}

/** The text of `twintick doctor`. */
export async function doctor() {
  const sections = Object.entries(SECTIONS).map(async ([title, checks]) => {
    const rows = await Promise.all(Object.entries(checks).map(([name, check]) => row(name, check)));
    return `${title}\n${rows.join('')}`;
  });
  return (await Promise.all(sections)).join('\n');
}
