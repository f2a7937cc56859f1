import { UserError } from '../../portable/errors.js';
import { toolchainFor, VARIANTS } from '../toolchain/toolchain.js';
import { withTree } from '../trees/cmake.js';
import { buildOwnTargets, EVERYTHING, ownTree } from './products.js';

/** Native trees beside the plain one. Sanitized code is built with -O1, which compiles much faster. */
const SANITIZERS = new Map([
  ['asan', 'address,undefined'],
  ['tsan', 'thread'],
]);

/**
 * Builds CMake targets in one of the checkout's trees.
 * @param {string} name a variant, `asan` or `tsan`
 * @param {string[]} targets
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<string>} the tree, at whose top the programs are
 */
export async function buildInTree(name, targets, log) {
  const sanitizers = SANITIZERS.get(name);
  const variant = sanitizers ? 'native' : VARIANTS.find((known) => known === name);
  if (!variant) {
    throw new UserError(
      `${name}: no such build tree; choose from ${[...VARIANTS, ...SANITIZERS.keys()].join(', ')}`,
    );
  }
  const tree = await ownTree(await toolchainFor(variant, log), EVERYTHING, log, name);
  if (sanitizers)
    tree.options.push(`-DTWINTICK_SANITIZE=${sanitizers}`, '-DCMAKE_CXX_FLAGS_RELEASE=-O1 -g1');
  await withTree(tree, log, async () => targets.length && buildOwnTargets(tree, targets, log));
  return tree.folder;
}
