import { interruptSignal, measure } from '../driver/session.js';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { listingColumn, measureWithRemote } from '../remote/session.js';
import { findTargets, isLocal, columnFor, runnable, shutDown } from '../targets/index.js';
import { EXIT } from '../terminal/program.js';
import { print } from '../terminal/text.js';
import { bundleFor, refuseIdleBuildFlags } from './bundle.js';
import { checkRunOutputs, newResultsPath, saveRun } from './save-run.js';
import { watch } from './watch.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 */
function checkBaseline({ plan: { baseline } }, targets) {
  if (baseline && !targets.some(({ name }) => name === baseline)) {
    const names = targets.map(({ name }) => name).join(', ');
    throw new UserError(`--baseline: '${baseline}' is not among the targets (${names})`);
  }
}

/**
 * Measures one bundle on the targets: the local ones in lock-step, then the remote ones.
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 * @param {Bundle} bundle
 * @param {AbortSignal} signal
 */
export function measureBundle(core, invocation, targets, bundle, signal) {
  const usable = runnable(targets, [bundle], invocation);
  checkBaseline(invocation, usable);
  const { list } = invocation.plan;
  const local = usable.filter(isLocal);
  const remote = usable.filter((target) => 'endpoint' in target);
  const columns = local.map((target) => columnFor(target, bundle));
  const session = {
    columns: list ? [columns[0] ?? listingColumn(bundle)] : columns,
    lockstep: true,
    shutDown: () => shutDown(local),
  };
  return list || remote.length === 0
    ? measure(core, invocation, session, signal)
    : measureWithRemote(core, invocation, session, { targets: remote, bundle }, signal);
}

/**
 * The first target lists for all, so nothing is built for the others.
 * @param {Invocation} invocation
 */
function targetsToUse(invocation) {
  const { inputs, plan } = invocation;
  const targets = findTargets(invocation);
  checkBaseline(invocation, targets);
  if (!plan.list || inputs.some(isBundle)) return targets;
  const first = targets.find(isLocal) ?? targets[0];
  return targets.filter((each) => each === first || each.name === plan.baseline);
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
  /** @type {(targets: AnyTarget[], bundle: Bundle, signal: AbortSignal) => Promise<string>} */
  const measureChecked = async (targets, bundle, signal) => {
    checkRunOutputs(core, invocation, [bundle]);
    return measureBundle(core, invocation, targets, bundle, signal);
  };
  if (invocation.watch) {
    const session = newResultsPath(invocation);
    return watch(core, invocation, async (...what) => {
      const content = await measureChecked(...what);
      await saveRun(core, invocation, content, session);
      return content;
    });
  }

  const targets = targetsToUse(invocation);
  const bundle = await bundleFor(core, inputs, invocation, targets);
  const content = await measureChecked(targets, bundle, interruptSignal());
  if (!plan.list) return saveRun(core, invocation, content);
  await print(content);
  return EXIT.fine;
}
