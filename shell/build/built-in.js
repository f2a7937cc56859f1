import path from 'node:path';
import { setUpLibraries } from '../setup/libraries.js';
import { assembleBundle } from './bundle.js';
import { deliver } from './deliver.js';
import { buildVariants, firstVariants } from './demand.js';
import { rowsToBuildFor, selectedSuites } from './listing.js';
import { SUITES } from './own-sources.js';
import { builtInPrograms, coreDirectory, installedPackage } from './products.js';
import { settle } from './settle.js';
import { isCheckout, packageRoot, toolchainFor, VARIANTS } from './toolchain.js';

/** @import {Log} from '../setup/cache.js' */
/** @import {Program} from './program.js' */
/** @import {Variant} from './toolchain.js' */

const ALL_SUITES = Object.keys(SUITES);

/**
 * @param {Program[]} programs
 * @param {import('./bundle.js').Pages} pages
 * @param {Log} log
 */
function assemble(programs, pages, log) {
  const sorted = ALL_SUITES.flatMap((name) => programs.filter(({ suite }) => suite === name));
  return assembleBundle({ programs: sorted, pages, builtIn: true }, log);
}

/**
 * A bundle of the built-in suites that runs without twintick, set up and built if need be. In a
 * checkout the whole one is dist/.
 * @param {{suites?: string[], variants?: Variant[], log: Log}} options by default all of each
 */
export async function builtInBundle({ suites = ALL_SUITES, variants = VARIANTS, log }) {
  // First in the line of installs, so that the front end compiles while Emscripten is installed.
  if (variants.includes('native')) await setUpLibraries(['headers'], log);
  const built = await settle(
    variants.map(async (variant) => {
      const toolchain = await toolchainFor(variant, log);
      // Before the suites, which wait for further libraries.
      if (variant === 'native') await installedPackage(toolchain, true, log);
      if (variant === 'plain') await coreDirectory({ log });
      return builtInPrograms(suites, toolchain, true, log);
    }),
  );
  const bundle = await assemble(built.flat(), 'all', log);
  const whole = suites === ALL_SUITES && variants === VARIANTS;
  return whole && isCheckout ? deliver(bundle, path.join(packageRoot, 'dist'), log) : bundle;
}

/**
 * As much of the built-in suites as one run needs.
 * @param {{kinds: import('./demand.js').Kind[], demand: import('./demand.js').Demand, log: Log}} request
 */
export async function buildBuiltIn({ kinds, demand, log }) {
  const { selection, pages, surroundings = {} } = demand;
  const selected = await selectedSuites(ALL_SUITES, selection);
  const programs = await buildVariants(
    firstVariants(kinds),
    async (variant, suites = selected) =>
      builtInPrograms(suites, await toolchainFor(variant, log), false, log),
    async (built) =>
      selection.plan.list ? [] : rowsToBuildFor(built, selection, {}, surroundings, log),
    true,
  );
  return assemble(programs, pages, log);
}
