import path from 'node:path';
import { buildSuite } from '../../../shell/builders/index.js';
import { packageRoot } from '../../../shell/toolchain/toolchain.js';

/** One bit in this many is set. */
export const DENSITIES = [1, 2, 8, 64, 1024];

/**
 * Builds a native suite that may use the bits suite's own files, so that it is timed as ours is.
 * @param {string[]} sources relative to the checkout
 * @param {string[]} flags
 * @param {import('../peer.js').Context} context
 * @returns {Promise<string[]>} the command that runs it
 */
export async function buildBitsPeer(sources, flags, { log }) {
  const bundle = await buildSuite({
    sources: sources.map((source) => path.join(packageRoot, source)),
    flags: ['-std=c++20', '-O3', '-DNDEBUG', `-I${path.join(packageRoot, 'src')}`, ...flags],
    kinds: ['native'],
    log,
  });
  return [path.join(bundle, 'bench')];
}
