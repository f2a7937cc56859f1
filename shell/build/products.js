// What is built from twintick's own sources. Each product is kept in the cache under the digest of
// those sources and the toolchain, so any copy of the same twintick finds it without a build tree.

import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { cachePath, fillOnce, markUsed, prune } from '../setup/cache.js';
import { digest, digestTree } from '../setup/digest.js';
import { run } from '../setup/run.js';
import { buildTargets, copyProgram, declaredSuites, withTree } from './cmake.js';
import { isCheckout, packageRoot } from './toolchain.js';

/** @typedef {import('./toolchain.js').Toolchain} Toolchain */
/** @typedef {import('../setup/cache.js').Log} Log */

export const BUILT_IN_SUITES = ['ffis', 'bits', 'yield'];

const digestSources = () =>
  digestTree(packageRoot, [
    'CMakeLists.txt',
    'emsdk-toolchain.cmake',
    'cmake',
    'include',
    'src',
    'shell/build',
  ]);

/**
 * The tree in which twintick itself is built.
 * @param {Toolchain} toolchain
 * @param {string} [name]
 * @returns {import('./cmake.js').Tree}
 */
export function ownTree(toolchain, name = toolchain.variant) {
  // An upgrade may bring files older than the objects built before it, so it gets a new tree.
  const folder = isCheckout
    ? path.join(packageRoot, 'build-trees', name)
    : cachePath('trees', `${name}-${digest(packageRoot, toolchain.id, digestSources())}`);
  return { toolchain, source: packageRoot, folder };
}

/**
 * @param {string} name
 * @param {Toolchain} toolchain
 * @param {Log} log
 * @param {(tree: import('./cmake.js').Tree, folder: string) => Promise<void>} make
 */
function product(name, toolchain, log, make) {
  const sources = digestSources();
  const place = cachePath(
    'products',
    `${name}-${toolchain.variant}-${digest(sources, toolchain.id)}`,
  );
  return fillOnce(place, log, async (folder) => {
    const tree = ownTree(toolchain);
    await withTree(tree, log, () => {
      log(`Building twintick's ${name} for ${toolchain.label}`);
      return make(tree, folder);
    });
    if (digestSources() !== sources) {
      throw new UserError(`${packageRoot}: sources changed during the build; run it again`);
    }
    await prune('products', 40);
    if (!isCheckout) await markUsed(tree.folder).then(() => prune('trees', 10));
  });
}

/**
 * The folder with core.js and core.wasm.
 * @param {Toolchain} plain
 * @param {Log} log
 */
export function coreModule(plain, log) {
  return product('core', plain, log, async (tree, folder) => {
    await buildTargets(tree, ['core'], log);
    await copyProgram(plain, path.join(tree.folder, 'core.js'), folder);
    await writeFile(path.join(folder, 'package.json'), '{"type":"commonjs"}\n');
  });
}

/**
 * The prefix of the installed CMake package.
 * @param {Toolchain} toolchain
 * @param {Log} log
 */
export function installedPackage(toolchain, log) {
  return product('libraries', toolchain, log, async (tree, folder) => {
    await buildTargets(tree, ['twintick_package'], log);
    const install = [toolchain.cmake, '--install', tree.folder, '--prefix', folder];
    await run(`${folder}: cannot install there`, install, {
      env: { ...toolchain.env, DESTDIR: '' },
    });
  });
}

/**
 * @param {Toolchain} toolchain
 * @param {Log} log
 * @returns {Promise<import('./bundle.js').Program[]>}
 */
export async function builtInPrograms(toolchain, log) {
  const place = await product('suites', toolchain, log, async (tree, folder) => {
    const suites = declaredSuites(tree).filter(({ name }) => BUILT_IN_SUITES.includes(name));
    if (suites.length)
      await buildTargets(
        tree,
        suites.map(({ target }) => target),
        log,
      );
    for (const { name, file } of suites)
      await copyProgram(toolchain, file, path.join(folder, name));
  });
  return readdirSync(place)
    .filter((suite) => BUILT_IN_SUITES.includes(suite))
    .map((suite) => ({ suite, variant: toolchain.variant, folder: path.join(place, suite) }));
}
