import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { interruptSignal } from '../driver/session.js';
import { isBundle } from '../files.js';
import { withProfiler } from '../profile/target.js';
import { columnFor, columnName, findTargets, isLocal, shutDown } from '../targets/index.js';
import { refuseIdleBuildFlags } from './bundle.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkBaseline, measureBundles } from './run.js';
import { checkRunOutputs, saveRun } from './save-run.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * The two sides of `--base` or `--old` are builds like any other.
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 */
async function buildsToExplain(invocation, targets) {
  const { base, old, inputs } = invocation;
  if (!base && !old) return checkedBuilds(invocation, inputs, targets);
  if (!targets.every(isLocal) || [old, ...inputs].some((each) => each && isBundle(each))) {
    throw new UserError(`${base ? '--base' : '--old'} needs sources and local targets`);
  }
  const texts = [`old=${base ? join([`REV=${base}`]) : ''}`, 'new='];
  const [before, after] = await checkedBuilds({ ...invocation, builds: texts }, inputs, targets);
  return [{ ...before, sources: old ? [old] : undefined }, after];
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

/**
 * @param {Core} core
 * @param {Invocation} invocation
 */
export async function explain(core, invocation) {
  const { inputs, plan } = invocation;
  const building = !inputs.some(isBundle);
  refuseIdleBuildFlags(invocation, !inputs.every(isBundle));
  checkRunOutputs(core, invocation);
  const targets = findTargets(invocation, withProfiler(plan.disassemble));
  const builds = await buildsToExplain(invocation, targets);
  checkBaseline(
    invocation,
    targets,
    builds.map(({ label }) => label),
  );
  const bundles = await bundlesFor(core, inputs, invocation, targets, { builds, profiled: true });
  checkRunOutputs(core, invocation, bundles);

  const usual = targets.flatMap((target) => (building && 'usual' in target && target.usual) || []);
  const built = builds.filter((_, index) => bundles[index].folder);
  const usualBundles = usual.length
    ? await bundlesFor(core, inputs, invocation, usual, { builds: built })
    : [];
  const more = { columns: usualColumns(usual, usualBundles), shutDown: () => shutDown(usual) };
  const content = await measureBundles(core, invocation, targets, bundles, interruptSignal(), more);
  return saveRun(core, invocation, content);
}
