import path from 'node:path';
import { assembleBundle } from './bundle.js';
import { deliver } from './deliver.js';
import { BUILT_IN_SUITES, builtInPrograms, coreModule } from './products.js';
import { settle } from './settle.js';
import { isCheckout, packageRoot, toolchainFor, VARIANTS } from './toolchain.js';

export { buildSuite } from './user-suite.js';

/** @typedef {import('../setup/cache.js').Log} Log */

/**
 * The folder with core.js and core.wasm, set up and built if need be.
 * @param {{log: Log}} options
 */
export async function coreDirectory({ log }) {
  return coreModule(await toolchainFor('plain', log), log);
}

/**
 * The bundle of the built-in suites, set up and built if need be: dist/ in a checkout.
 * @param {{log: Log}} options
 */
export async function builtInBundle({ log }) {
  const toolchains = [];
  for (const variant of VARIANTS) toolchains.push(await toolchainFor(variant, log));
  const built = await settle(
    toolchains.map(async (toolchain) => {
      if (toolchain.variant === 'plain') await coreModule(toolchain, log);
      return builtInPrograms(toolchain, log);
    }),
  );
  const programs = BUILT_IN_SUITES.flatMap((name) =>
    built.flat().filter(({ suite }) => suite === name),
  );
  const bundle = await assembleBundle(
    { programs, core: await coreDirectory({ log }), builtIn: true },
    log,
  );
  return isCheckout ? deliver(bundle, path.join(packageRoot, 'dist'), log) : bundle;
}
