import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { run } from './run.js';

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
 * Links a program the way suites are linked, and runs it. Only an optimised link calls Binaryen,
 * which is what mismatched installations get wrong.
 * @param {{root: string, env: NodeJS.ProcessEnv}} emscripten
 * @param {string} folder
 */
export async function testLink({ root, env }, folder) {
  await writeFile(path.join(folder, 'test.cpp'), PROGRAM);
  const flags = ['-std=c++20', '-O3', '-msimd128', '-fwasm-exceptions', '-Wno-version-check'];
  const link = [path.join(root, 'em++'), ...flags, 'test.cpp', '-o', 'test.cjs'];
  await run('an optimised test link failed', link, { cwd: folder, env });
  await run('the test program failed', [process.execPath, 'test.cjs'], { cwd: folder });
}
