import { statSync } from 'node:fs';
import { builtInBundle, buildSuite } from '../build/index.js';
import { UserError } from '../../portable/errors.js';
import { isBundle, openBundle } from '../files.js';
import { namedVariables } from '../inputs/index.js';
import { log } from '../terminal/text.js';

/** @import {Invocation} from '../../portable/types.js' */

/**
 * The bundle that the inputs stand for, built if need be.
 * @param {string[]} inputs none for the built-in one; or a bundle, a project, or source files
 * @param {Invocation} invocation
 * @param {('native' | 'wasm')[]} kinds the builds that are needed
 */
export async function bundleFor(inputs, invocation, kinds) {
  const { compiler_flags: flags, data, threads } = invocation;
  const variables = namedVariables(invocation);
  if (inputs.length > 1 || (inputs.length === 1 && !isBundle(inputs[0]))) {
    const unique = [...new Set(kinds)];
    const folder = await buildSuite({ sources: inputs, flags, data, threads, kinds: unique, log });
    const workingFolder = statSync(inputs[0]).isDirectory() ? inputs[0] : undefined;
    return { ...(await openBundle(folder)), variables, workingFolder };
  }
  return { ...(await openBundle(inputs[0] ?? (await builtInBundle({ log })))), variables };
}

/**
 * Flags that would be dropped in silence would make a figure look like what it is not.
 * @param {Invocation} invocation
 * @param {boolean} building whether any input is built from source
 */
export function refuseIdleBuildFlags({ compiler_flags, data, threads }, building) {
  if (!building && (compiler_flags.length > 0 || data.length > 0 || threads)) {
    throw new UserError('compiler flags, --data and --threads need source files to build');
  }
}
