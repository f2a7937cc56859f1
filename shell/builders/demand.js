// Builds the variants that the selected rows and targets need, each as soon as that is known.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readerAt, SECTION } from '../../portable/wasm-edits.js';
import { loadCore } from '../load-core.js';
import { coreDirectory } from '../products/products.js';
import { ToolError } from '../toolchain/run.js';
import { VARIANTS } from '../toolchain/toolchain.js';
import { settle } from '../trees/settle.js';

/** @import {Program} from '../trees/program.js' */
/** @import {Variant} from '../toolchain/toolchain.js' */

/** @typedef {'native' | 'wasm'} Kind */

/**
 * What one run needs. A bundle without one is whole, and runs without twintick.
 * @typedef {object} Demand
 * @property {import('./listing.js').Selection} selection
 * @property {import('../bundle/assemble.js').Pages} pages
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
 * @param {import('../cache/entries.js').Log} log
 */
export async function wholeSelection(log) {
  const core = await loadCore(await coreDirectory({ log }));
  return { core, plan: core.parse({ kind: 'twintick', name: 'twintick' }, ['run', '--all']).plan };
}

/**
 * Whether a plain module has code that starts a thread. Only then does it import this function, of
 * src/runner/platform/wasm/host.cpp.
 * @param {Program} program
 */
function startsThreads({ suite, folder, failure }) {
  if (failure) return false;
  const wasm = readFileSync(path.join(folder, `${suite}.plain.wasm`));
  // The imports end there. What follows them may name it in any case.
  return wasm
    .subarray(0, readerAt(wasm, SECTION.functions)?.at)
    .includes('twintick_host_no_thread');
}

/**
 * @param {Variant[]} first
 * @param {(variant: Variant, suites?: string[]) => Promise<Program[]>} build all suites, or those
 * @param {(programs: Program[]) => Promise<{benchmark: {suite?: string}, variant: string}[]>} rowsOf the selected ones
 * @param {boolean} [declared] the suites are known to declare every thread that they start
 */
export async function buildVariants(first, build, rowsOf, declared = false) {
  const jobs = first.map((variant) => build(variant));
  const buildFurther = async () => {
    const built = (await jobs[0]).filter(({ failure }) => !failure);
    const rows = built.length ? await rowsOf(built) : [];
    const further = VARIANTS.filter((variant) => !['native', 'plain', ...first].includes(variant));
    const more = further.map(async (variant) => {
      const needing = rows.filter((row) => row.variant === variant);
      const names = new Set(needing.map(({ benchmark }) => benchmark.suite ?? ''));
      if (variant === 'threads' && !declared) {
        for (const { suite } of (await jobs[first.indexOf('plain')]).filter(startsThreads)) {
          // A module that needs a thread in order to start has listed nothing.
          const selected = rows.some(({ benchmark }) => benchmark.suite === suite);
          if (selected || first[0] === 'plain') names.add(suite);
        }
      }
      if (names.size === 0) return [];
      return build(variant, [...names]).catch((error) => {
        if (needing.length > 0 || !(error instanceof ToolError) || error.signal) throw error;
        // No row has asked for it. Those that turn out to need it will point to --threads.
        return [];
      });
    });
    return (await settle(more)).flat();
  };
  const wasm = first.some((variant) => variant !== 'native');
  return (await settle(wasm ? [...jobs, buildFurther()] : jobs)).flat();
}
