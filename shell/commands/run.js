import { interruptSignal } from '../driver/session.js';
import { isBundle } from '../files.js';
import { findTargets, isLocal } from '../targets/index.js';
import { EXIT } from '../terminal/program.js';
import { print } from '../terminal/text.js';
import { isScript } from '../toolchain/languages.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkBaseline, measureBundles } from './measure.js';
import { checkRunOutputs } from './save-run.js';
import { onceOrWatching } from './watch.js';

/** @import {Job} from './job.js' */

/**
 * The first column lists for all, so nothing is built for the others.
 * @param {Job} job
 */
async function columnsToUse({ sources, columns, plan }) {
  const targets = findTargets(columns);
  const builds = await checkedBuilds(sources, targets);
  const labels = builds.map(({ label }) => label);
  checkBaseline(plan.baseline, targets, labels);
  if (!plan.list || sources.names.some(isBundle)) return { targets, builds };
  const able = sources.names.some(isScript)
    ? targets.filter(({ build }) => build === 'wasm')
    : targets;
  // Scripts that are named beside C++ are the last build, and have rows of their own.
  const listing = builds.filter(({ source }, at) => at === 0 || source !== builds[0].source);
  return { targets: [able.find(isLocal) ?? able[0] ?? targets[0]], builds: listing };
}

/** @param {Job} job */
export async function run(job) {
  checkRunOutputs(job);
  const { targets: first, builds } = await columnsToUse(job);
  /** @type {import('./watch.js').Build} */
  const build = async (inputs) => {
    // A target serves one run.
    const targets = inputs ? findTargets(job.columns) : first;
    const bundles = await bundlesFor(job, targets, builds, { inputs });
    checkRunOutputs(job, bundles);
    return { bundles, measure: (signal) => measureBundles(job, targets, bundles, signal) };
  };
  if (!job.plan.list) return onceOrWatching(job, build);
  await print(await (await build()).measure(interruptSignal()));
  return EXIT.fine;
}
