import { interruptSignal, measure } from '../driver/session.js';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { listingColumn, measureWithRemote } from '../remote/session.js';
import {
  findTargets,
  isLocal,
  columnFor,
  columnName,
  runnable,
  shutDown,
} from '../targets/index.js';
import { EXIT } from '../terminal/program.js';
import { print } from '../terminal/text.js';
import { refuseIdleBuildFlags } from './bundle.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkRunOutputs, newResultsPath, saveRun } from './save-run.js';
import { watch } from './watch.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 * @param {(string | undefined)[]} labels of the builds
 */
export function checkBaseline({ plan: { baseline } }, targets, labels) {
  const names = new Set(
    targets.flatMap(({ name }) => [name, ...labels.map((label) => columnName(name, label))]),
  );
  if (baseline && !names.has(baseline)) {
    const choices = [...names].join(', ');
    throw new UserError(`--baseline: '${baseline}' is not among the targets (${choices})`);
  }
}

/**
 * Measures the bundle of each build on the targets: the local ones in lock-step, then the remote ones.
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 * @param {Bundle[]} bundles
 * @param {AbortSignal} signal
 * @param {Pick<import('../driver/session.js').Session, 'columns' | 'shutDown'>} [more] to take turns too
 */
export function measureBundles(core, invocation, targets, bundles, signal, more) {
  const [bundle] = bundles;
  const usable = runnable(targets, bundles, invocation);
  const { list } = invocation.plan;
  if (!list)
    checkBaseline(
      invocation,
      usable,
      bundles.map(({ build }) => build),
    );
  const local = usable.filter(isLocal);
  const remote = usable.filter((target) => 'endpoint' in target);
  const columns = local.flatMap((target) => bundles.map((each) => columnFor(target, each)));
  const session = {
    columns: list ? [columns[0] ?? listingColumn(bundle)] : [...columns, ...(more?.columns ?? [])],
    lockstep: true,
    shutDown: () => Promise.all([shutDown(local), more?.shutDown?.()]),
  };
  return list || remote.length === 0
    ? measure(core, invocation, session, signal)
    : measureWithRemote(core, invocation, session, { targets: remote, bundle }, signal);
}

/**
 * The first column lists for all, so nothing is built for the others.
 * @param {Invocation} invocation
 */
async function columnsToUse(invocation) {
  const { inputs, plan } = invocation;
  const targets = findTargets(invocation);
  const builds = await checkedBuilds(invocation, inputs, targets);
  checkBaseline(
    invocation,
    targets,
    builds.map(({ label }) => label),
  );
  if (!plan.list || inputs.some(isBundle)) return { targets, builds };
  return { targets: [targets.find(isLocal) ?? targets[0]], builds: builds.slice(0, 1) };
}

/**
 * @param {Core} core
 * @param {Invocation} invocation
 */
export async function run(core, invocation) {
  const { inputs, plan } = invocation;
  if (plan.list && invocation.watch) throw new UserError('--watch needs a run, not --list');
  refuseIdleBuildFlags(invocation, !inputs.every(isBundle));
  checkRunOutputs(core, invocation);
  /** @type {(targets: AnyTarget[], bundles: Bundle[], signal: AbortSignal) => Promise<string>} */
  const measureChecked = async (targets, bundles, signal) => {
    checkRunOutputs(core, invocation, bundles);
    return measureBundles(core, invocation, targets, bundles, signal);
  };
  const { targets, builds } = await columnsToUse(invocation);
  if (invocation.watch) {
    const session = newResultsPath(invocation);
    return watch(core, invocation, builds, async (...what) => {
      const content = await measureChecked(...what);
      await saveRun(core, invocation, content, session);
      return content;
    });
  }

  const bundles = await bundlesFor(core, inputs, invocation, targets, { builds });
  const content = await measureChecked(targets, bundles, interruptSignal());
  if (!plan.list) return saveRun(core, invocation, content);
  await print(content);
  return EXIT.fine;
}
