// Emscripten's own clang as the native compiler, so that a ratio compares targets and not compilers.

import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { join } from 'shlex';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { CondaPrefix, findConda } from './conda.js';
import { llvmFolder } from './emscripten.js';
import { run } from './run.js';

/** @import {Log} from '../cache/entries.js' */

/** The value of `CXX=` that asks for it. */
export const SDK_CLANG = 'sdk';

// Emscripten 4.0.9 has libc++ 19, and this is the nearest that conda-forge serves.
const LIBCXX = new CondaPrefix('libcxx', 'libc++', ['libcxx-devel=20.1.8', 'libcxx=20.1.8']);

/** conda-forge's clang would otherwise take the headers and libraries of its own prefix. */
const HOST_SYSTEM = ['--no-default-config', '--sysroot=/', '--gcc-toolchain=/usr'];

/**
 * @param {string} folder
 * @param {string} prefix libc++'s
 */
async function libcxxFlags(folder, prefix) {
  // A linker script in the library's place: a bundle's program brings its C++ runtime along.
  const archives = ['libc++.a', 'libc++abi.a'].map((name) => `"${path.join(prefix, 'lib', name)}"`);
  await mkdir(path.join(folder, 'lib'));
  await writeFile(path.join(folder, 'lib/libc++.a'), `GROUP(${archives.join(' ')})\n`);
  const headers = path.join(prefix, 'include/c++/v1');
  return ['-stdlib=libc++', '-stdlib++-isystem', headers, `-L${path.join(folder, 'lib')}`];
}

/**
 * @param {string} file
 * @param {string} program
 * @param {string[]} flags
 */
function writeWrapper(file, program, flags) {
  const words = [program, '--start-no-unused-arguments', ...flags, '--end-no-unused-arguments'];
  return writeFile(file, `#!/bin/sh\nexec ${join(words)} "$@"\n`, { mode: 0o755 });
}

/**
 * @param {import('./emscripten.js').Emscripten} emscripten
 * @param {Log} log
 * @returns {Promise<string>} a clang++, with a clang beside it
 */
export async function setUpSdkClang(emscripten, log) {
  const withLibcxx = process.platform === 'linux' && (LIBCXX.isInstalled || Boolean(findConda()));
  const place = cachePath('toolchain', `clang-${digest(emscripten.id, withLibcxx && LIBCXX.path)}`);
  await fillOnce(place, log, async (folder) => {
    const llvm = await llvmFolder(emscripten);
    const prefix = withLibcxx && (await LIBCXX.install(log));
    const library = prefix ? await libcxxFlags(folder, prefix) : [];
    const system = process.platform === 'linux' ? HOST_SYSTEM : [];
    for (const [name, flags] of Object.entries({ clang: [], 'clang++': library })) {
      await writeWrapper(path.join(folder, name), path.join(llvm, name), [...system, ...flags]);
    }
    await writeFile(path.join(folder, 'test.cpp'), '#include <string>\nint main() {}\n');
    const failure = `CXX=${SDK_CLANG}: ${llvm}/clang++ cannot build for this machine`;
    await run(failure, [path.join(folder, 'clang++'), 'test.cpp'], { cwd: folder });
  });
  return path.join(place, 'clang++');
}
