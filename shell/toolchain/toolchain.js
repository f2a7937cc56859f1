import { existsSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest, programIdentity } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { setUpEmscripten } from './emscripten.js';
import { setUpNamedEmscripten } from './emscripten-user.js';
import { flagsTurnedOff } from './flags.js';
import { cCompilerBeside, nativeCompiler } from './native-compiler.js';
import { SDK_CLANG, setUpSdkClang } from './sdk-clang.js';
import { linkProgram } from './test-link.js';
import { setUpTool } from './tools.js';

/** @import {Log} from '../cache/entries.js' */

/** @typedef {string} Variant a key of cmake/variants.json */

/**
 * What a build names in place of the usual: a native compiler, and a folder with Emscripten. With
 * `bare` it makes what ships, and so gets none of the flags that serve measuring.
 * @typedef {{cxx?: string, emsdk?: string, bare?: boolean}} Tools
 */

/**
 * All it takes to configure and compile one variant.
 * @typedef {object} Toolchain
 * @property {Variant} variant
 * @property {Variant} objects the variant whose objects and runner it shares, usually itself
 * @property {string[]} abi the user's flags that the runner has to be compiled with too
 * @property {Tools} tools
 * @property {string[]} flags those that all its objects get, `abi` included
 * @property {string} label the variant as messages name it
 * @property {string} id changes when the same command would compile differently
 * @property {string} cmake
 * @property {string} ninja
 * @property {string[]} configure arguments for CMake
 * @property {string[]} compiler
 * @property {NodeJS.ProcessEnv} env
 */

export const packageRoot = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));

/** The sources of the built-in suites. */
export const WORKLOADS = path.join(packageRoot, 'src/workloads');

/** An installed package has no tests, and nothing may be written into its folder. */
export const isCheckout = existsSync(path.join(packageRoot, 'tests'));

/** @type {Record<Variant, {compile: string[], objects?: Variant}>} */
const DECLARED = JSON.parse(readFileSync(path.join(packageRoot, 'cmake/variants.json'), 'utf8'));

export const VARIANTS = Object.keys(DECLARED);

/** These describe the native compiler, and CMake would apply them to Emscripten too. */
export const NATIVE_VARIABLE = /^(CC|CXX|(C|CXX|CPP|LD)FLAGS|CMAKE_TOOLCHAIN_FILE)$/;

/**
 * @param {Tools} tools
 * @param {Log} log
 */
function emscriptenOf({ emsdk }, log) {
  return emsdk ? setUpNamedEmscripten(emsdk, log) : setUpEmscripten(log);
}

/**
 * @param {Tools} tools
 * @param {Log} log
 */
async function nativeTools(tools, log) {
  const named =
    tools.cxx === SDK_CLANG ? await setUpSdkClang(await emscriptenOf(tools, log), log) : tools.cxx;
  const { command, identity } = nativeCompiler(named);
  const chosen = named
    ? { CXX: command.join(' '), CC: cCompilerBeside(command[0]) ?? process.env.CC }
    : { CXX: process.env.CXX || command[0] };
  return { identity, compiler: command, configure: [], env: { ...process.env, ...chosen } };
}

/**
 * @param {string[]} abi
 * @param {Tools} tools
 * @param {Log} log
 */
async function wasmTools(abi, tools, log) {
  const { id, root, env } = await emscriptenOf(tools, log);
  const inherited = Object.entries(env).filter(([name]) => !NATIVE_VARIABLE.test(name));
  return {
    identity: [id, abi, env.EMCC_CFLAGS],
    compiler: [path.join(root, 'em++')],
    configure: [
      `-DCMAKE_TOOLCHAIN_FILE=${path.join(packageRoot, 'emsdk-toolchain.cmake')}`,
      `-DEMSCRIPTEN_ROOT=${root}`,
      ...['C', 'CXX'].map((language) => `-DCMAKE_${language}_FLAGS=${abi.join(' ')}`),
      `-DTWINTICK_TURNED_OFF=${flagsTurnedOff(abi).join(';')}`,
    ],
    env: Object.fromEntries(inherited),
  };
}

/**
 * Sets up what the variant needs, and no more: a native build asks for no Emscripten.
 * @param {Variant} variant
 * @param {Log} log
 * @param {string[]} [abi]
 * @param {Tools} [tools]
 * @returns {Promise<Toolchain>}
 */
export async function toolchainFor(variant, log, abi = [], tools = {}) {
  const native = variant === 'native' ? await nativeTools(tools, log) : undefined;
  const [cmake, ninja] = await Promise.all([setUpTool('cmake', log), setUpTool('ninja', log)]);
  const { identity, compiler, configure, env } = native ?? (await wasmTools(abi, tools, log));
  const off = flagsTurnedOff(abi);
  const isKept = (/** @type {string} */ flag) =>
    tools.bare ? flag === '-pthread' : !off.includes(flag);
  return {
    variant,
    objects: DECLARED[variant].objects ?? variant,
    abi,
    tools,
    flags: [...DECLARED[variant].compile.filter(isKept), ...abi],
    label: native ? 'native' : variant === 'plain' ? 'wasm' : `wasm (${variant})`,
    id: digest(programIdentity(cmake), ninja, identity),
    cmake,
    ninja,
    configure: [
      '-GNinja',
      `-DCMAKE_MAKE_PROGRAM=${ninja}`,
      '-DCMAKE_BUILD_TYPE=Release',
      `-DTWINTICK_VARIANT=${variant}`,
      ...configure,
    ],
    compiler,
    env,
  };
}

/**
 * Emscripten builds its system libraries in the first link that needs them, in silence and with all
 * else done. Asked for at the start, they are built while twintick's own code compiles.
 * @param {Toolchain} toolchain
 * @param {Log} log
 */
export async function buildSystemLibraries({ variant, id, flags, label, compiler, env }, log) {
  if (variant === 'native') return;
  await fillOnce(cachePath('toolchain', `system-${digest(id, flags)}`), log, (folder) => {
    log(`Building Emscripten's system libraries for ${label} (once)`);
    // Emscripten hands out the files in few large batches, and with more no core waits for the last.
    const batched = { EMCC_CORES: String(2 * os.availableParallelism()), ...env };
    // Every level above -O0 takes the same libraries.
    return linkProgram({ root: path.dirname(compiler[0]), env: batched }, folder, [
      ...flags,
      '-O1',
    ]);
  });
}
