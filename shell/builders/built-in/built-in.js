import { symlink } from 'node:fs/promises';
import path from 'node:path';
import { join } from 'shlex';
import { assembleBundle } from '../../bundle/assemble.js';
import { deliver } from '../../bundle/deliver.js';
import { withFootprints } from '../../bundle/footprint.js';
import { digest } from '../../cache/digest.js';
import { cachePath, fillOnce } from '../../cache/entries.js';
import { SUITES } from '../../products/own-sources.js';
import { builtInPrograms, coreDirectory, installedPackage } from '../../products/products.js';
import { setUpLibraries } from '../../toolchain/libraries.js';
import {
  isCheckout,
  packageRoot,
  toolchainFor,
  VARIANTS,
  WORKLOADS,
} from '../../toolchain/toolchain.js';
import { settle } from '../../trees/settle.js';
import { buildVariants, firstVariants } from '../demand.js';
import { orFailure, settleFailures } from '../failures.js';
import { rowsToBuildFor, selectedSuites } from '../listing.js';
import { atRevision } from '../revision.js';
import { variantSettings } from '../variant-settings.js';

/** @import {Log} from '../../cache/entries.js' */
/** @import {Program} from '../../trees/program.js' */
/** @import {Variant} from '../../toolchain/toolchain.js' */

const ALL_SUITES = Object.keys(SUITES);

/**
 * @param {Program[]} programs
 * @param {Omit<import('../../bundle/assemble.js').Contents, 'programs'>} contents
 * @param {Log} log
 */
function assemble(programs, contents, log) {
  const sorted = ALL_SUITES.flatMap((name) => programs.filter(({ suite }) => suite === name));
  return assembleBundle({ ...contents, programs: sorted, builtIn: true }, log);
}

/**
 * A bundle of the built-in suites that runs without twintick, set up and built if need be. In a
 * checkout the whole one is dist/.
 * @param {{suites?: string[], variants?: Variant[], log: Log}} options by default all of each
 */
export async function builtInBundle({ suites = ALL_SUITES, variants = VARIANTS, log }) {
  // First in the line of installs, so that the front end compiles while Emscripten is installed.
  if (variants.includes('native')) await setUpLibraries(['rapidjson', 'headers'], log);
  const built = await settle(
    variants.map(async (variant) => {
      const toolchain = await toolchainFor(variant, log);
      // Before the suites, which wait for further libraries.
      if (variant === 'native') await installedPackage(toolchain, true, log);
      if (variant === 'plain') await coreDirectory({ log, classic: true });
      const programs = await builtInPrograms(suites, toolchain, true, log);
      return withFootprints(programs, true, log);
    }),
  );
  const bundle = await assemble(built.flat(), { pages: 'all' }, log);
  const whole = suites === ALL_SUITES && variants === VARIANTS;
  return whole && isCheckout ? deliver(bundle, path.join(packageRoot, 'dist'), log) : bundle;
}

/**
 * A folder that holds that revision's `workloads` and nothing else, so that the runner's headers
 * stay today's.
 * @param {import('../../git/checkout.js').Revision} revision
 * @param {Log} log
 */
async function workloadsAt(revision, log) {
  const { sources } = await atRevision(revision, { sources: [WORKLOADS], log });
  return fillOnce(cachePath('workloads', digest(sources)), log, async (folder) => {
    await symlink(sources[0], path.join(folder, 'workloads'));
  });
}

/**
 * As much of the built-in suites as one run needs.
 * @param {{kinds: import('../demand.js').Kind[], demand: import('../demand.js').Demand, log: Log, profiled?: boolean}} request
 * @param {import('../builds.js').Build} [build]
 */
export async function buildBuiltIn({ kinds, demand, log, profiled }, build) {
  const { selection, pages, surroundings = {} } = demand;
  const { revision, definitions = [] } = build ?? {};
  const selected = await selectedSuites(ALL_SUITES, selection);
  const { settingsOf, memory64 } = variantSettings(
    { buildFlags: build?.flags, tools: build?.tools, profiled, log },
    kinds,
    path.resolve,
  );
  const sources = revision ? await workloadsAt(revision, log) : '';
  /** @type {Parameters<typeof buildVariants>[1]} */
  const buildVariant = async (variant, names) => {
    const { toolchain, flags } = await settingsOf(variant, names ? () => {} : log);
    const own = { FLAGS: join(flags.compile), LINK_FLAGS: join(flags.link), SOURCES: sources };
    const settings = Object.entries(own).flatMap(([name, value]) =>
      value ? `TWINTICK_SUITE_${name}=${value}` : [],
    );
    const options = [...settings, ...definitions].map((each) => `-D${each}`);
    const building = builtInPrograms(names ?? selected, toolchain, false, log, options);
    const programs = await (build ? orFailure(building, toolchain) : building);
    return withFootprints(programs, !selection.plan.list && !profiled, log);
  };
  /** @type {Parameters<typeof buildVariants>[2]} */
  const rowsOf = async (built) =>
    selection.plan.list ? [] : rowsToBuildFor(built, selection, {}, surroundings, log);
  const programs = await buildVariants(firstVariants(kinds), buildVariant, rowsOf, true);
  const provenance = revision && { commit: revision.commit };
  return assemble(settleFailures(programs, log), { pages, memory64, provenance }, log);
}
