// The bundles of `--build`, each of which is a column on every target.

import { UserError } from '../../portable/errors.js';
import { BUNDLE_VERSION } from '../../portable/manifest.js';
import { readBuilds } from '../builders/builds.js';
import { firstVariants } from '../builders/demand.js';
import { firstError } from '../builders/failures.js';
import { isBundle } from '../files.js';
import { columnName, isLocal } from '../targets/index.js';
import { log } from '../terminal/text.js';
import { ToolError } from '../toolchain/run.js';
import { toolchainFor } from '../toolchain/toolchain.js';
import { bundleFor } from './bundle.js';

/** @import {Invocation} from '../../portable/types.js' */
/** @import {Build} from '../builders/builds.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * The builds that are asked for, once nothing speaks against any of them. None is built yet.
 * @param {Invocation} invocation
 * @param {string[]} sources
 * @param {AnyTarget[]} targets
 */
export async function checkedBuilds({ builds: texts }, sources, targets) {
  if (texts.length && sources.some(isBundle)) {
    throw new UserError('--build needs sources; a bundle has been built already');
  }
  if (texts.length && !targets.every(isLocal)) {
    throw new UserError('--build: a webdriver: target cannot measure builds in lock-step');
  }
  const builds = await readBuilds(texts, sources);
  const names = targets.flatMap(({ name }) => builds.map(({ label }) => columnName(name, label)));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new UserError(`--build: two columns would be called ${twice}; change a label`);
  for (const { tools } of builds.filter((build) => build.tools.cxx || build.tools.emsdk)) {
    for (const variant of firstVariants(targets.map(({ build }) => build)))
      await toolchainFor(variant, log, [], tools);
  }
  return builds;
}

/**
 * Its one suite makes every cell of its columns that error.
 * @param {UserError} error
 * @returns {Bundle}
 */
function failedBundle(error) {
  const message = `does not build: ${firstError(error.message)}`;
  const failures = ['native', 'plain'].map((variant) => ({ variant, message }));
  return {
    folder: '',
    manifest: { bundle_version: BUNDLE_VERSION, env: {}, suites: [{ name: 'any', failures }] },
  };
}

/**
 * A bundle for each build, or without any the one usual bundle. It throws only if all of them fail.
 * @param {import('../../portable/core.js').Core} core
 * @param {string[]} sources
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 * @param {{builds: Build[], inputs?: import('../cache/inputs.js').Inputs,
 *   revision?: import('../git/checkout.js').Revision, profiled?: boolean}} how
 * @returns {Promise<Bundle[]>}
 */
export async function bundlesFor(
  core,
  sources,
  invocation,
  targets,
  { builds, inputs, revision, profiled },
) {
  if (!builds.length) {
    return [await bundleFor(core, sources, invocation, targets, inputs, { revision, profiled })];
  }
  const bundles = [];
  for (const build of builds) {
    const how = { build, revision: build.revision ?? revision, profiled };
    const bundle = await bundleFor(
      core,
      build.sources ?? sources,
      invocation,
      targets,
      inputs,
      how,
    ).catch((error) => {
      if (!(error instanceof UserError) || (error instanceof ToolError && error.signal))
        throw error;
      `${build.label}: ${error.message}`.split('\n').forEach((line) => log(line));
      return failedBundle(error);
    });
    bundles.push({ ...bundle, build: build.label });
  }
  if (bundles.every(({ folder }) => !folder)) throw new UserError('every --build has failed');
  return bundles;
}
