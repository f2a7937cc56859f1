import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest, programIdentity } from '../setup/digest.js';
import { setUpEmscripten } from '../setup/emscripten.js';
import { nativeCompiler } from '../setup/native-compiler.js';
import { setUpTools } from '../setup/tools.js';

/** @typedef {'native' | 'plain' | 'threads' | 'asyncify' | 'jspi'} Variant */

/**
 * All it takes to configure and compile one variant.
 * @typedef {object} Toolchain
 * @property {Variant} variant
 * @property {string} label the variant as messages name it
 * @property {string} id changes when the same sources would compile differently
 * @property {string} cmake
 * @property {string[]} configure arguments for CMake
 * @property {string[]} compiler
 * @property {NodeJS.ProcessEnv} env
 */

/** @type {Variant[]} */
export const VARIANTS = ['native', 'plain', 'threads', 'asyncify', 'jspi'];

export const packageRoot = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));

/** An installed package has no tests, and nothing may be written into its folder. */
export const isCheckout = existsSync(path.join(packageRoot, 'tests'));

/**
 * Sets up what the variant needs, and no more: a native build asks for no Emscripten.
 * @param {Variant} variant
 * @param {import('../setup/cache.js').Log} log
 * @returns {Promise<Toolchain>}
 */
export async function toolchainFor(variant, log) {
  const native = variant === 'native' ? nativeCompiler() : undefined;
  const { cmake, generator, prefix } = await setUpTools(log);
  const configure = [...generator, '-DCMAKE_BUILD_TYPE=Release', `-DTWINTICK_VARIANT=${variant}`];
  if (prefix) configure.push(`-DTWINTICK_LIBRARY_PREFIX=${prefix}`);
  const shared = [programIdentity(cmake), configure];

  if (native) {
    const env = { ...process.env, CXX: process.env.CXX || native.command[0] };
    const id = digest(shared, native.identity);
    return { variant, label: 'native', id, cmake, configure, compiler: native.command, env };
  }

  const emscripten = await setUpEmscripten(log);
  // These describe the native compiler, and CMake would apply them to Emscripten too.
  const inherited = Object.entries(emscripten.env).filter(
    ([name]) => !/^(CC|CXX|(C|CXX|CPP|LD)FLAGS)$/.test(name),
  );
  return {
    variant,
    label: variant === 'plain' ? 'wasm' : `wasm (${variant})`,
    id: digest(shared, emscripten.id),
    cmake,
    configure: [
      ...configure,
      `-DCMAKE_TOOLCHAIN_FILE=${path.join(packageRoot, 'emsdk-toolchain.cmake')}`,
      `-DEMSCRIPTEN_ROOT=${emscripten.root}`,
    ],
    compiler: [path.join(emscripten.root, 'em++')],
    env: Object.fromEntries(inherited),
  };
}
