// The bundles of `--build`, each of which is a column on every target.

import { UserError } from '../../portable/errors.js';
import { BUNDLE_VERSION } from '../../portable/manifest.js';
import { readBuilds } from '../builders/builds.js';
import { firstVariants } from '../builders/demand.js';
import { firstError } from '../builders/failures.js';
import { columnName, isLocal } from '../targets/index.js';
import { log } from '../terminal/text.js';
import { ToolError } from '../toolchain/run.js';
import { toolchainFor } from '../toolchain/toolchain.js';
import { bundleFor, withSource } from './bundle.js';

/** @import {Build} from '../builders/builds.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * The builds that are asked for, once nothing speaks against any of them. None is built yet.
 * @param {Pick<import('./job.js').Sources, 'names' | 'builds'>} sources
 * @param {AnyTarget[]} targets
 */
export async function checkedBuilds({ names: sources, builds: texts }, targets) {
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
 * @param {Pick<import('./job.js').Job, 'core' | 'plan' | 'sources'>} job
 * @param {AnyTarget[]} targets
 * @param {Build[]} builds
 * @param {Parameters<typeof bundleFor>[2]} [how]
 * @returns {Promise<Bundle[]>}
 */
export async function bundlesFor(job, targets, builds, how = {}) {
  if (!builds.length) return [await bundleFor(job, targets, how)];
  const bundles = [];
  for (const build of builds) {
    const bundle = await bundleFor(build.source ? withSource(job, build.source) : job, targets, {
      ...how,
      build,
      revision: build.revision ?? how.revision,
    }).catch((error) => {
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
