import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { interruptSignal } from '../driver/session.js';
import { isBundle } from '../files.js';
import { withProfiler } from '../profile/target.js';
import { columnFor, columnName, findTargets, isLocal, shutDown } from '../targets/index.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkBaseline, measureBundles } from './measure.js';
import { checkRunOutputs, saveRun } from './save-run.js';

/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * The two sides of `--base` or `--old` are builds like any other.
 * @param {import('./job.js').Sources} sources
 * @param {AnyTarget[]} targets
 */
async function buildsToExplain(sources, targets) {
  const {
    names,
    versions: { base, old },
  } = sources;
  if (!base && !old) return checkedBuilds(sources, targets);
  if (!targets.every(isLocal) || [old, ...names].some((each) => each && isBundle(each))) {
    throw new UserError(`${base ? '--base' : '--old'} needs sources and local targets`);
  }
  const texts = [`old=${base ? join([`REV=${base}`]) : ''}`, 'new='];
  const [before, after] = await checkedBuilds({ names, builds: texts }, targets);
  return [{ ...before, source: old }, after];
}

/**
 * Wasm is profiled with less inlining than it usually has. These columns time it as `run` would, so
 * that the report can say if that matters.
 * @param {import('../targets/target.js').Target[]} targets as they usually are
 * @param {Bundle[]} bundles
 */
function usualColumns(targets, bundles) {
  return targets.flatMap((target) =>
    bundles.map((bundle) => {
      const usual_of = columnName(target.name, bundle.build);
      const column = columnFor(target, bundle, `${usual_of} (usual)`);
      return { ...column, build: undefined, runs_on: undefined, usual_of };
    }),
  );
}

/** @param {import('./job.js').Job} job */
export async function explain(job) {
  const { sources, columns, plan } = job;
  checkRunOutputs(job);
  const targets = findTargets(columns, withProfiler(plan.disassemble));
  const builds = await buildsToExplain(sources, targets);
  const labels = builds.map(({ label }) => label);
  checkBaseline(plan.baseline, targets, labels);
  const bundles = await bundlesFor(job, targets, builds, { profiled: true });
  checkRunOutputs(job, bundles);

  const building = !sources.names.some(isBundle);
  const usual = targets.flatMap((target) => (building && 'usual' in target && target.usual) || []);
  const built = builds.filter((_, index) => bundles[index].folder);
  const usualBundles = usual.length ? await bundlesFor(job, usual, built) : [];
  const more = { columns: usualColumns(usual, usualBundles), shutDown: () => shutDown(usual) };
  return saveRun(job, await measureBundles(job, targets, bundles, interruptSignal(), more));
}
