import { interruptSignal, measure } from '../driver/session.js';
import { UserError } from '../errors.js';
import { isBundle, newResultsPath } from '../files.js';
import { findTargets, laneFor, runnable, shutDown } from '../targets/index.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';
import { bundleFor, refuseIdleBuildFlags } from './bundle.js';
import { checkOutputs, conclude } from './conclude.js';

/** @import {Core} from '../core/core.js' */
/** @import {Invocation} from '../core/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {Target} from '../targets/target.js' */

/**
 * Measures one bundle on the targets, in lock-step.
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {Target[]} targets
 * @param {Bundle} bundle
 * @param {AbortSignal} signal
 */
export function measureBundle(core, invocation, targets, bundle, signal) {
  const lanes = runnable(targets, [bundle], invocation).map((target) => laneFor(target, bundle));
  const { baseline, list } = invocation.plan;
  if (baseline && !lanes.some(({ name }) => name === baseline)) {
    const names = lanes.map(({ name }) => name).join(', ');
    throw new UserError(`--baseline: '${baseline}' is not among the targets (${names})`);
  }
  const session = {
    lanes: list ? lanes.slice(0, 1) : lanes,
    lockstep: true,
    shutDown: () => shutDown(targets),
  };
  return measure(core, invocation, session, signal);
}

/**
 * @param {Core} core
 * @param {Invocation} invocation
 */
export async function run(core, invocation) {
  const { inputs, plan } = invocation;
  const targets = findTargets(invocation);
  refuseIdleBuildFlags(invocation, !inputs.every(isBundle));
  await checkOutputs(invocation);
  const kinds = targets.map(({ build }) => build);
  const bundle = await bundleFor(inputs, invocation, kinds);
  if (plan.list) {
    await print(await measureBundle(core, invocation, targets, bundle, interruptSignal()));
    return EXIT.fine;
  }

  const saving = { ...invocation, out: invocation.out || (await newResultsPath()) };
  await checkOutputs(saving);
  const signal = interruptSignal();
  const content = await measureBundle(core, invocation, targets, bundle, signal);
  const status = await conclude(core.open([{ name: 'run', content }]), saving, signal.aborted);
  log(`Results saved in ${saving.out}`);
  return status;
}
