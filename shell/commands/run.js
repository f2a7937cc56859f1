import { interruptSignal } from '../driver/session.js';
import { isBundle } from '../files.js';
import { findTargets, isLocal } from '../targets/index.js';
import { EXIT } from '../terminal/program.js';
import { print } from '../terminal/text.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkBaseline, measureBundles } from './measure.js';
import { checkRunOutputs, newResultsPath, saveRun } from './save-run.js';
import { watch } from './watch.js';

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
  return { targets: [targets.find(isLocal) ?? targets[0]], builds: builds.slice(0, 1) };
}

/** @param {Job} job */
export async function run(job) {
  checkRunOutputs(job);
  /** @type {import('./watch.js').RunOnce} */
  const measureChecked = async (targets, bundles, signal) => {
    checkRunOutputs(job, bundles);
    return measureBundles(job, targets, bundles, signal);
  };
  const { targets, builds } = await columnsToUse(job);
  if (job.sources.watch) {
    const session = newResultsPath(job.outputs);
    return watch(job, builds, async (...what) => {
      const content = await measureChecked(...what);
      await saveRun(job, content, session);
      return content;
    });
  }

  const bundles = await bundlesFor(job, targets, builds);
  const content = await measureChecked(targets, bundles, interruptSignal());
  if (!job.plan.list) return saveRun(job, content);
  await print(content);
  return EXIT.fine;
}
