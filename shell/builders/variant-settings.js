// From what the user has asked for to the toolchain and the flags of each variant.

import { presentEmscripten } from '../toolchain/emscripten.js';
import { abiFlags, needsMemory64, readFlags, readWasmFlags } from '../toolchain/flags.js';
import { routeFlags } from '../toolchain/routing.js';
import { toolchainFor } from '../toolchain/toolchain.js';
import { FUNCTIONS_APART } from '../trees/layouts.js';

/** @import {Variant} from '../toolchain/toolchain.js' */

/**
 * DWARF tells which inlined function an instruction belongs to, and changes no compiled code. A link
 * with -O1 leaves out Binaryen's optimiser, which shell/profile/optimised.js runs afterwards.
 * @type {Record<import('../toolchain/flags.js').Side, import('../toolchain/flags.js').Flags>}
 */
const FOR_PROFILES = {
  native: { compile: ['-g'], link: [] },
  wasm: { compile: ['-g'], link: ['-O1', '-Wno-limited-postlink-optimizations'] },
};

/**
 * @param {Pick<import('./user-suite.js').SuiteRequest,
 *   'flags' | 'nativeFlags' | 'wasmFlags' | 'buildFlags' | 'tools' | 'profiled' | 'log'>} request
 * @param {import('./demand.js').Kind[]} kinds
 * @param {(path: string) => string} place gives a path as the compiler will need it
 */
export function variantSettings(request, kinds, place) {
  const { flags = [], nativeFlags = [], wasmFlags = [], buildFlags = [], tools, log } = request;
  const given = {
    both: readFlags(flags, place),
    native: readFlags(nativeFlags, place),
    wasm: readWasmFlags(wasmFlags, place),
  };
  const last = { both: readFlags(buildFlags, place), native: [], wasm: [] };
  const abi = abiFlags([...given.both, ...given.wasm, ...last.both]);
  const toolchainOf = (/** @type {Variant} */ variant) =>
    toolchainFor(variant, log, variant === 'native' ? [] : abi, tools);
  const otherSide = async (/** @type {Variant} */ variant) => {
    if (variant !== 'native') return toolchainOf('native');
    return kinds.includes('wasm') || presentEmscripten() ? toolchainOf('plain') : undefined;
  };
  return {
    given: [...given.both, ...given.native, ...given.wasm, ...last.both],
    memory64: needsMemory64(abi),
    /**
     * @param {Variant} variant
     * @param {import('../cache/entries.js').Log} note is told which flags are left out
     */
    async settingsOf(variant, note) {
      const toolchain = await toolchainOf(variant);
      const other = () => otherSide(variant);
      const common = await routeFlags(given, toolchain, other, note);
      const own = await routeFlags(last, toolchain, other, note);
      const side = variant === 'native' ? 'native' : 'wasm';
      const apart = {
        compile: side === 'native' && !tools?.bare ? [FUNCTIONS_APART] : [],
        link: [],
      };
      const parts = [apart, common, own, ...(request.profiled ? [FOR_PROFILES[side]] : [])];
      const compile = parts.flatMap((part) => part.compile);
      return { toolchain, flags: { compile, link: parts.flatMap((part) => part.link) } };
    },
  };
}
