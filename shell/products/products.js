// What is built from twintick's own sources. Each product is kept in the cache under the digest of
// its own sources, so any copy of the same twintick finds it without a build tree.

import { copyFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { PROBE } from '../../portable/manifest.js';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce, isReady, markUsed } from '../cache/entries.js';
import { pinnedLibrary, setUpLibraries } from '../toolchain/libraries.js';
import { run } from '../toolchain/run.js';
import {
  buildSystemLibraries,
  isCheckout,
  packageRoot,
  toolchainFor,
} from '../toolchain/toolchain.js';
import { withTree } from '../trees/cmake.js';
import { targetsOf, wordsIn } from '../trees/file-api.js';
import { recordLink } from '../trees/link.js';
import { buildTargets } from '../trees/ninja.js';
import { copyProgram } from '../trees/program.js';
import { settle } from '../trees/settle.js';
import {
  CLASSIC,
  CORE,
  digestSources,
  FRONT_END,
  PACKAGE,
  RUNNER,
  SUITES,
  suiteSources,
} from './own-sources.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Tree} from '../trees/cmake.js' */
/** @import {Toolchain} from '../toolchain/toolchain.js' */

/**
 * What of twintick a tree is configured for, and so which libraries it needs.
 * `options` are for CMake, and tell one build of the suites from another.
 * @typedef {{frontEnd: boolean, suites: string[], options?: string[]}} Scope
 */

/**
 * @typedef {object} Product
 * @property {string} name
 * @property {() => string} key changes with all that it is built from
 * @property {string} target CMake's
 * @property {(tree: Tree, folder: string) => Promise<unknown>} collect takes it out of the tree
 */

/** @type {Scope} */
export const EVERYTHING = { frontEnd: true, suites: Object.keys(SUITES) };

/**
 * @param {Toolchain} toolchain
 * @param {Scope} scope
 * @returns {import('../toolchain/libraries.js').Library[]}
 */
function librariesFor({ variant }, { frontEnd, suites }) {
  const hasCore = frontEnd && ['native', 'plain'].includes(variant);
  const ofSuites = variant === 'native' ? suites.flatMap((name) => SUITES[name].libraries) : [];
  return hasCore ? ['rapidjson', 'headers', ...ofSuites] : ['rapidjson', ...ofSuites];
}

/**
 * The tree in which twintick itself is built, with its libraries set up. All scopes share it.
 * @param {Toolchain} toolchain
 * @param {Scope} scope
 * @param {Log} log
 * @param {string} [name]
 * @returns {Promise<Tree>}
 */
export async function ownTree(toolchain, scope, log, name = toolchain.variant) {
  const prefixes = await setUpLibraries(librariesFor(toolchain, scope), log);
  const { abi, tools, variant } = toolchain;
  const isUsual = !abi.length && !(variant === 'native' ? tools.cxx : tools.emsdk);
  const unique = isUsual ? name : `${name}-${toolchain.id}`;
  return {
    toolchain,
    source: packageRoot,
    folder: isCheckout
      ? path.join(packageRoot, 'build-trees', unique)
      : cachePath('trees', `${unique}-${digest(packageRoot)}`),
    options: [
      `-DTWINTICK_FRONT_END=${scope.frontEnd ? 'ON' : 'OFF'}`,
      `-DTWINTICK_WORKLOADS=${scope.suites.map((suite) => SUITES[suite].folder).join(';')}`,
      `-DTWINTICK_LIBRARY_PREFIX=${prefixes.join(';')}`,
      ...(scope.options ?? []),
    ],
  };
}

/**
 * @param {Tree} tree
 * @param {string[]} targets
 * @param {Log} log
 */
export function buildOwnTargets(tree, targets, log) {
  const failure = () => `${packageRoot}: does not build for ${tree.toolchain.label}`;
  return buildTargets(tree, targets, { failure }, log);
}

/** @param {Pick<Product, 'name' | 'key'>} product */
const placeOf = ({ name, key }) => cachePath('products', `${name}-${key()}`);

/**
 * Builds those of the products that the cache lacks, in one go.
 * @param {Product[]} products
 * @param {Toolchain} toolchain
 * @param {Scope} scope
 * @param {Log} log
 * @returns {Promise<string[]>} their folders
 */
async function provide(products, toolchain, scope, log) {
  const places = products.map(placeOf);
  await Promise.all(places.map(markUsed));
  const missing = () => products.filter((_, index) => !isReady(places[index]));
  const make = async (/** @type {Tree} */ tree) => {
    const wanted = missing();
    if (!wanted.length) return;
    log(`Building ${wanted.map(({ name }) => name).join(', ')} for ${toolchain.label}`);
    await buildOwnTargets(
      tree,
      wanted.map(({ target }) => target),
      log,
    );
    for (const product of wanted) {
      const place = places[products.indexOf(product)];
      await fillOnce(place, log, async () => {
        await product.collect(tree, place);
        if (placeOf(product) === place) return;
        throw new UserError(`${packageRoot}: sources changed during the build; run it again`);
      });
    }
    if (!isCheckout) await markUsed(tree.folder);
  };
  if (missing().length) {
    await settle([
      ownTree(toolchain, scope, log).then((tree) => withTree(tree, log, () => make(tree))),
      buildSystemLibraries(toolchain, log),
    ]);
  }
  return places;
}

/**
 * @param {RegExp[]} sources
 * @param {Toolchain} toolchain
 * @param {Scope} scope
 */
function keyOf(sources, toolchain, scope) {
  const libraries = librariesFor(toolchain, scope).map((name) => pinnedLibrary(name)?.prefix);
  return () =>
    digest(
      digestSources(sources),
      toolchain.id,
      toolchain.variant,
      libraries,
      ...(scope.options ?? []),
    );
}

/**
 * The core gives the same bytes whatever has compiled it, so its sources alone name it.
 * @param {boolean} classic with the built-in suites' own front ends
 * @returns {Product}
 */
function coreModule(classic) {
  const name = classic ? 'classic' : 'core';
  return {
    name,
    key: () => digestSources(classic ? CLASSIC : CORE),
    target: name,
    async collect(tree, folder) {
      await copyProgram(tree.toolchain, path.join(tree.folder, 'modules', name, 'core.js'), folder);
      await writeFile(path.join(folder, 'package.json'), '{"type":"commonjs"}\n');
    },
  };
}

/** Where the npm tarball has the core. */
export const shippedCore = () =>
  path.join(packageRoot, 'prebuilt', `core-${coreModule(false).key()}`);

/**
 * The folder with core.js and core.wasm. Only if they have to be built is anything set up.
 * @param {{log: Log, classic?: boolean}} options
 */
export async function coreDirectory({ log, classic = false }) {
  const place = placeOf(coreModule(classic));
  const shipped = path.join(packageRoot, 'prebuilt', path.basename(place));
  if (isReady(shipped)) return shipped;
  await markUsed(place);
  if (isReady(place)) return place;
  const scope = { frontEnd: true, suites: [] };
  return (await provide([coreModule(classic)], await toolchainFor('plain', log), scope, log))[0];
}

/**
 * The prefix of the installed CMake package.
 * @param {Toolchain} toolchain
 * @param {boolean} frontEnd whether native programs get a command line of their own
 * @param {Log} log
 */
export async function installedPackage(toolchain, frontEnd, log) {
  const builder = await builderOf(toolchain, log);
  const scope = { frontEnd: frontEnd && builder.variant === 'native', suites: [] };
  /** @type {Product} */
  const product = {
    name: scope.frontEnd ? 'standalone' : 'runner',
    key: keyOf([...(scope.frontEnd ? FRONT_END : RUNNER), PACKAGE], builder, scope),
    target: 'twintick_package',
    collect: (tree, folder) =>
      run(
        `${folder}: cannot install there`,
        [builder.cmake, '--install', tree.folder, '--prefix', folder],
        { env: { ...builder.env, DESTDIR: '' } },
      ),
  };
  return (await provide([product], builder, scope, log))[0];
}

/**
 * The library that a native program is started with, if it is timed as a whole.
 * @param {Toolchain} toolchain
 * @param {Log} log
 */
export async function nativeProbe(toolchain, log) {
  if (process.platform !== 'linux')
    throw new UserError('--program: native programs are timed only on Linux; name wasm --targets');
  const scope = { frontEnd: false, suites: [] };
  /** @type {Product} */
  const product = {
    name: 'probe',
    key: keyOf(RUNNER, toolchain, scope),
    target: 'twintick_probe',
    collect: (tree, folder) => copyFile(path.join(tree.folder, PROBE), path.join(folder, PROBE)),
  };
  return path.join((await provide([product], toolchain, scope, log))[0], PROBE);
}

/**
 * The module that takes the samples of a benchmark in JavaScript.
 * @param {Toolchain} toolchain of the plain variant
 * @param {Log} log
 * @returns {Promise<string>} its path without .js or .wasm
 */
export async function scriptRunner(toolchain, log) {
  const scope = { frontEnd: false, suites: [] };
  /** @type {Product} */
  const product = {
    name: 'script',
    key: keyOf(RUNNER, toolchain, scope),
    target: 'bench_script',
    collect: (tree, folder) =>
      copyProgram(toolchain, path.join(tree.folder, 'script.plain.js'), folder),
  };
  return path.join((await provide([product], toolchain, scope, log))[0], 'script.plain');
}

/**
 * The toolchain that compiles the variant's objects.
 * @param {Toolchain} toolchain
 * @param {Log} log
 */
function builderOf(toolchain, log) {
  const { variant, objects, abi, tools } = toolchain;
  return objects === variant ? toolchain : toolchainFor(objects, log, abi, tools);
}

/**
 * Those of the built-in suites that exist in the toolchain's variant.
 * @param {string[]} names
 * @param {Toolchain} toolchain
 * @param {boolean} frontEnd
 * @param {Log} log
 * @param {string[]} [options] as in Scope
 * @returns {Promise<import('../trees/program.js').Program[]>}
 */
export async function builtInPrograms(names, toolchain, frontEnd, log, options) {
  const { variant } = toolchain;
  const native = variant === 'native';
  const suites = names.filter((name) => native || SUITES[name].variants.includes(variant));
  const builder = await builderOf(toolchain, log);
  const scope = { frontEnd: frontEnd && native, suites, options };
  const products = suites.map((suite) => ({
    name: builder === toolchain ? suite : `${suite}.${variant}`,
    key: keyOf([...(scope.frontEnd ? FRONT_END : RUNNER), suiteSources(suite)], toolchain, {
      ...scope,
      suites: [suite],
    }),
    target: builder === toolchain ? `bench_${suite}` : `bench_${suite}_${variant}`,
    /** @param {Tree} tree @param {string} folder */
    async collect(tree, folder) {
      const file = path.join(tree.folder, native ? `bench_${suite}` : `${suite}.${variant}.js`);
      await copyProgram(toolchain, file, folder);
      const [{ link }] = targetsOf(tree.folder, [this.target]);
      await recordLink(wordsIn(link?.commandFragments), folder);
    },
  }));
  const folders = await provide(products, builder, scope, log);
  return suites.map((suite, index) => ({ suite, variant, folder: folders[index] }));
}
