// Takes what a link made out of its tree, which the next build will change.

import { existsSync } from 'node:fs';
import { copyFile, cp, mkdir, mkdtemp, readFile, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { digestTree } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { run } from '../toolchain/run.js';
import { packageRoot } from '../toolchain/toolchain.js';
import { layoutsOf } from './layouts.js';
import { recordLink } from './link.js';

/** @import {Toolchain} from '../toolchain/toolchain.js' */

/**
 * One suite built for one variant, in a folder that never changes.
 * @typedef {object} Program
 * @property {string} suite
 * @property {import('../toolchain/toolchain.js').Variant} variant
 * @property {string} folder empty after a failure
 * @property {import('../../portable/types.js').BuiltModule} [module]
 * @property {import('../../portable/program/index.js').WholeProgram} [whole] if it is timed as a whole
 * @property {import('../../portable/script/index.js').BundledScript} [script] if it is in JavaScript
 * @property {string[]} [layouts] the files of the same native program in other link orders
 * @property {string} [probe] the library that it is then started with natively
 * @property {{message: string, report: string}} [failure] the line for its cells, and all that the
 *   tool has said
 */

/**
 * Copies a module's two files and its source map, or a native program and its shared libraries.
 * @param {Toolchain} toolchain
 * @param {string} file
 * @param {string} destination
 * @param {string[]} [libraryFolders]
 */
export async function copyProgram(toolchain, file, destination, libraryFolders = []) {
  await mkdir(destination, { recursive: true });
  if (toolchain.variant === 'native')
    return copyNative(toolchain, file, destination, libraryFolders);
  const wasm = file.replace(/\.js$/, '.wasm');
  // A map that the module does not name is left from a link with other flags.
  const mapped = existsSync(`${wasm}.map`) && (await readFile(wasm)).includes('sourceMappingURL');
  for (const part of [file, wasm, ...(mapped ? [`${wasm}.map`] : [])]) {
    await copyFile(part, path.join(destination, path.basename(part)));
  }
}

/**
 * @param {Toolchain} toolchain
 * @param {string} file
 * @param {string} destination
 * @param {string[]} libraryFolders
 */
async function copyNative({ cmake, env }, file, destination, libraryFolders) {
  const inherited = [env.LD_LIBRARY_PATH, env.LIBRARY_PATH].flatMap(
    (list) => list?.split(':') ?? [],
  );
  const folders = [...libraryFolders, ...inherited.filter(Boolean)];
  // A CMake list cannot hold every path, so it gets links to the folders.
  const links = folders.map((_, index) => path.join(destination, `.search-${index}`));
  await Promise.all(links.map((link, index) => symlink(path.resolve(folders[index]), link)));
  const settings = [
    `-DPROGRAM=${file}`,
    `-DDESTINATION=${destination}`,
    `-DSEARCH=${links.join(';')}`,
  ];
  const script = path.join(packageRoot, 'cmake/copy_program.cmake');
  await run(
    'cannot put the native program and its libraries in a bundle',
    [cmake, ...settings, '-P', script],
    { env },
  );
  await Promise.all(links.map((link) => rm(link)));
}

/**
 * Keeps a user's program under the digest of its files. It is copied even if nothing was linked,
 * since a shared library may have changed that only another one names.
 * @param {import('./layouts.js').Tree} tree
 * @param {{name: string, file: string, link: string[], compile: string[], command?: string[]}} suite
 *   with its flags, and with the command of its link if it is to have other layouts
 * @param {string[]} libraryFolders
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<Program>}
 */
export async function keepProgram(tree, suite, libraryFolders, log) {
  const { name, file, link, compile, command } = suite;
  const { toolchain, folder } = tree;
  const copy = await mkdtemp(path.join(folder, 'twintick-program-'));
  try {
    await copyProgram(toolchain, file, copy, libraryFolders);
    await recordLink(link, copy, compile);
    const kept = await fillOnce(cachePath('programs', digestTree(copy, ['.'])), log, async (to) => {
      await cp(copy, to, { recursive: true });
    });
    const program = { suite: name, variant: toolchain.variant, folder: kept };
    if (!command) return program;
    return { ...program, layouts: await layoutsOf(tree, program, { file, command }, log) };
  } finally {
    await rm(copy, { recursive: true });
  }
}
