import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { run } from './run.js';

/** @typedef {{root: string, env: NodeJS.ProcessEnv}} Installation */

const PROGRAM = `#include <cstdio>
#include <stdexcept>
int main() {
  try {
    throw std::runtime_error("linked");
  } catch (const std::exception& error) {
    std::puts(error.what());
  }
}
`;

/**
 * Only an optimised link calls Binaryen, which is what mismatched installations get wrong.
 * @param {Installation} emscripten
 * @param {string} folder
 * @param {string} source
 * @param {string[]} flags
 */
async function link({ root, env }, folder, source, flags) {
  await writeFile(path.join(folder, 'test.cpp'), source);
  const command = [path.join(root, 'em++'), '-O3', '-Wno-version-check', ...flags, 'test.cpp'];
  await run('an optimised test link failed', command, { cwd: folder, env });
}

/**
 * Links a program as suites are linked, for which Emscripten builds the system libraries it lacks.
 * @param {Installation} emscripten
 * @param {string} folder
 * @param {string[]} flags
 */
export function linkProgram(emscripten, folder, flags) {
  return link(emscripten, folder, PROGRAM, [...flags, '-o', 'test.cjs']);
}

/**
 * The whole test, for an installation of which nothing is known.
 * @param {Installation} emscripten
 * @param {string} folder
 */
export async function testLink(emscripten, folder) {
  await linkProgram(emscripten, folder, ['-std=c++20', '-msimd128', '-fwasm-exceptions']);
  await run('the test program failed', [process.execPath, 'test.cjs'], { cwd: folder });
}

/**
 * Shows that the programs of a pinned installation run here, without building any system library.
 * @param {Installation} emscripten
 * @param {string} folder
 */
export function testBareLink(emscripten, folder) {
  return link(emscripten, folder, 'int one() { return 1; }\n', [
    '-sSIDE_MODULE',
    '-o',
    'test.wasm',
  ]);
}
