// Measures bundles side by side, a column for each on each target.

import { UserError } from '../../portable/errors.js';
import { measure } from '../driver/session.js';
import { listingColumn, measureWithRemote } from '../remote/session.js';
import {
  columnFor,
  columnName,
  isLocal,
  isMeantFor,
  runnable,
  shutDown,
} from '../targets/index.js';

/** @import {AnyTarget} from '../targets/target.js' */

/**
 * @param {string} baseline
 * @param {AnyTarget[]} targets
 * @param {(string | undefined)[]} labels of the builds
 */
export function checkBaseline(baseline, targets, labels) {
  const names = new Set(
    targets.flatMap(({ name }) => [name, ...labels.map((label) => columnName(name, label))]),
  );
  if (baseline && !names.has(baseline)) {
    const choices = [...names].join(', ');
    throw new UserError(`--baseline: '${baseline}' is not among the targets (${choices})`);
  }
}

/**
 * The local targets go in lock-step, then the remote ones.
 * @param {Omit<import('./job.js').Job, 'sources'>} job
 * @param {AnyTarget[]} targets
 * @param {import('../files.js').Bundle[]} bundles one for each build
 * @param {AbortSignal} signal
 * @param {Pick<import('../driver/session.js').Session, 'columns' | 'shutDown'> &
 *   {forRemote?: import('../files.js').Bundle}} [more] to take turns too, and another bundle for those
 */
export function measureBundles({ core, plan, columns, outputs }, targets, bundles, signal, more) {
  const [bundle] = bundles;
  const usable = runnable(targets, bundles, columns);
  const labels = bundles.map(({ build }) => build);
  if (!plan.list) checkBaseline(plan.baseline, usable, labels);
  const local = usable.filter(isLocal);
  const remote = usable.filter((target) => 'endpoint' in target);
  const all = local.flatMap((target) =>
    bundles.filter((each) => isMeantFor(each, target.build)).map((each) => columnFor(target, each)),
  );
  const listing = all.length ? all.slice(0, bundles.length) : [listingColumn(bundle)];
  const session = {
    plan,
    display: outputs.display,
    columns: plan.list ? listing : [...all, ...(more?.columns ?? [])],
    lockstep: true,
    shutDown: () => Promise.all([shutDown(local), more?.shutDown?.()]),
  };
  return plan.list || remote.length === 0
    ? measure(core, session, signal)
    : measureWithRemote(
        core,
        session,
        { targets: remote, bundle: more?.forRemote ?? bundle, host: columns.host },
        signal,
      );
}
