// What a compiler is called in reports, for a program that has no runner to tell. The words are those
// of src/runner/platform/build_identity.cpp.

import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { run } from './run.js';

const SOURCE = `#include <cstddef>
#ifdef __EMSCRIPTEN__
#include <emscripten/version.h>
#endif
`;

/**
 * @param {import('./toolchain.js').Toolchain} toolchain
 * @param {import('../cache/entries.js').Log} log
 */
export async function compilerIdentity({ id, compiler, env }, log) {
  const folder = await fillOnce(cachePath('flags', digest(id, SOURCE)), log, async (place) => {
    const [source, output] = ['identity.cpp', 'macros.txt'].map((name) => path.join(place, name));
    await writeFile(source, SOURCE);
    await run(`${compiler[0]} failed`, [...compiler, '-E', '-dM', source, '-o', output], { env });
  });
  const macros = await readFile(path.join(folder, 'macros.txt'), 'utf8');
  const value = (/** @type {string} */ name) =>
    new RegExp(`^#define ${name} (\\d+)`, 'im').exec(macros)?.[1];
  const version = (/** @type {string[]} */ ...names) => names.map(value).join('.');
  const clang = value('__clang_major__');
  const emscripten = version('__EMSCRIPTEN_major__', '__EMSCRIPTEN_minor__', '__EMSCRIPTEN_tiny__');
  const native = clang
    ? `clang ${version('__clang_major__', '__clang_minor__', '__clang_patchlevel__')}`
    : `g++ ${version('__GNUC__', '__GNUC_MINOR__', '__GNUC_PATCHLEVEL__')}`;
  const libcxx = value('_LIBCPP_VERSION');
  return {
    compiler: value('__EMSCRIPTEN__') ? `Emscripten ${emscripten} (clang ${clang})` : native,
    standard_library: libcxx
      ? `libc++ ${libcxx.slice(0, 2)}`
      : `libstdc++ ${value('_GLIBCXX_RELEASE')}`,
  };
}
