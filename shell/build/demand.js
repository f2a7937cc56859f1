// Builds the variants that the selected rows and targets need, each as soon as that is known.

import { loadCore } from '../load-core.js';
import { coreDirectory } from './products.js';
import { settle } from './settle.js';
import { VARIANTS } from './toolchain.js';

/** @import {Listed} from '../../portable/types.js' */
/** @import {Program} from './program.js' */
/** @import {Variant} from './toolchain.js' */

/** @typedef {'native' | 'wasm'} Kind */

/**
 * What one run needs. A bundle without one is whole, and runs without twintick.
 * @typedef {object} Demand
 * @property {import('./listing.js').Selection} selection
 * @property {import('./bundle.js').Pages} pages
 * @property {Partial<import('../files.js').Bundle>} [surroundings] what the run gives its suites
 */

/**
 * @param {Kind[]} kinds
 * @param {boolean} [threads] the threads variant takes the place of the plain one
 * @returns {Variant[]} those that are needed whatever the rows are
 */
export function firstVariants(kinds, threads) {
  const wasm = threads ? 'threads' : 'plain';
  return ['native', wasm].filter((_, index) => kinds.includes(index ? 'wasm' : 'native'));
}

/**
 * All rows, the long sweeps too.
 * @param {import('../setup/cache.js').Log} log
 */
export async function wholeSelection(log) {
  const core = await loadCore(await coreDirectory({ log }));
  return { core, plan: core.parse({ kind: 'twintick', name: 'twintick' }, ['run', '--all']).plan };
}

/**
 * @param {Variant[]} first
 * @param {(variant: Variant, suites?: string[]) => Promise<Program[]>} build all suites, or those
 * @param {(programs: Program[]) => Promise<Listed[]>} rowsOf the selected ones
 */
export async function buildVariants(first, build, rowsOf) {
  const jobs = first.map((variant) => build(variant));
  const buildFurther = async () => {
    const built = (await jobs[0]).filter(({ failure }) => !failure);
    const rows = built.length ? await rowsOf(built) : [];
    const further = VARIANTS.filter((variant) => !['native', 'plain', ...first].includes(variant));
    const more = further.flatMap((variant) => {
      const needing = rows.filter((row) => row.variant === variant);
      const names = [...new Set(needing.map(({ benchmark }) => benchmark.suite))];
      return names.length ? [build(variant, names)] : [];
    });
    return (await settle(more)).flat();
  };
  const wasm = first.some((variant) => variant !== 'native');
  return (await settle(wasm ? [...jobs, buildFurther()] : jobs)).flat();
}
