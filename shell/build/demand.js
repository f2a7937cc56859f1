// Builds the variants that the selected rows and targets need, each as soon as that is known.

import { loadCore } from '../load-core.js';
import { coreDirectory } from './products.js';
import { settle } from './settle.js';
import { VARIANTS } from './toolchain.js';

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
 * @param {(program: Program) => Promise<Variant[]>} needsOf the variants of its selected rows
 */
export async function buildVariants(first, build, needsOf) {
  const jobs = first.map((variant) => build(variant));
  const buildFurther = async () => {
    const listed = await jobs[0];
    const needs = await settle(listed.map(needsOf));
    const further = VARIANTS.filter((variant) => !['native', 'plain', ...first].includes(variant));
    const more = further.flatMap((variant) => {
      const suites = listed.filter((_, index) => needs[index].includes(variant));
      const names = suites.map(({ suite }) => suite);
      return names.length ? [build(variant, names)] : [];
    });
    return (await settle(more)).flat();
  };
  const wasm = first.some((variant) => variant !== 'native');
  return (await settle(wasm ? [...jobs, buildFurther()] : jobs)).flat();
}
