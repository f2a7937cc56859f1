import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { optimisedBundle } from '../profile/optimised.js';
import { withProfiler } from '../profile/target.js';
import { columnFor, columnName, findTargets, isLocal, shutDown } from '../targets/index.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkBaseline, measureBundles } from './measure.js';
import { checkRunOutputs } from './save-run.js';
import { onceOrWatching } from './watch.js';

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
  const find = () => findTargets(columns, withProfiler(plan.disassemble));
  const first = find();
  const builds = await buildsToExplain(sources, first);
  const labels = builds.map(({ label }) => label);
  checkBaseline(plan.baseline, first, labels);
  return onceOrWatching(job, async (inputs) => {
    // A target serves one run.
    const targets = inputs ? find() : first;
    const linked = await bundlesFor(job, targets, builds, { profiled: true, inputs });
    checkRunOutputs(job, linked);

    const wasm = sources.names.some(isBundle)
      ? []
      : targets.filter((each) => each.build === 'wasm');
    const usual = wasm.flatMap((each) => ('usual' in each && each.usual) || []);
    const built = builds.filter((_, index) => linked[index].folder);
    const usualBundles = wasm.length ? await bundlesFor(job, wasm, built) : [];
    const bundles = await Promise.all(
      linked.map((bundle) =>
        optimisedBundle(
          bundle,
          usualBundles.find(({ build }) => build === bundle.build),
        ),
      ),
    );
    const more = {
      columns: usualColumns(usual, usualBundles),
      shutDown: () => shutDown(usual),
      forRemote: usualBundles[0],
    };
    return { bundles, measure: (signal) => measureBundles(job, targets, bundles, signal, more) };
  });
}
