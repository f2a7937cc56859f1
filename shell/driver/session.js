// A run as a terminal sees it: progress, Ctrl-C, and targets that are shut down whatever happens.

import { Progress } from '../terminal/progress.js';
import { log } from '../terminal/text.js';
import { drive } from '../../portable/drive.js';
import { freeBytes, processorToPin, watchLoad } from './machine.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Plan, RemoteRun, Sides} from '../../portable/types.js' */
/** @import {Column} from '../../portable/drive.js' */

/**
 * @typedef {object} Session
 * @property {Plan} plan
 * @property {import('../terminal/progress.js').Display} display
 * @property {Column[]} columns
 * @property {boolean} [lockstep]
 * @property {Sides[]} [sides]
 * @property {() => Promise<unknown>} [shutDown] ends what the columns keep between rounds
 * @property {() => Promise<RemoteRun[]>} [measureRemote] for when the columns are done
 */

const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * From now on Ctrl-C fires this signal and does not end the process. A second one changes nothing:
 * npm passes on the one that the terminal has already sent.
 */
export function interruptSignal() {
  const controller = new AbortController();
  for (const name of SIGNALS) process.on(name, () => controller.abort());
  return controller.signal;
}

/**
 * A list without them would look whole.
 * @param {import('../../portable/core.js').Run} run
 */
function noteUnlistedSuites(run) {
  const listed = new Set(run.listed().map(({ benchmark }) => benchmark.name));
  const { measurements = [], notes = [] } = JSON.parse(run.results());
  for (const note of notes) log(`note: ${note}`);
  for (const { benchmark, message } of measurements) {
    if (!listed.has(benchmark)) log(`note: ${benchmark} is not listed: ${message}`);
  }
}

/**
 * @param {Core} core
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the results document, or the list if the plan asks for one
 */
export async function measure(
  core,
  { plan, display, shutDown, measureRemote, ...session },
  signal,
) {
  const pinned = { ...plan, procedure: { ...plan.procedure, pin_cpu: processorToPin } };
  const run = core.newRun();
  const load = plan.list ? [] : [await watchLoad()];
  const progress = new Progress(display);
  try {
    await drive(run, {
      ...session,
      plan: session.lockstep ? pinned : plan,
      freeBytes: freeBytes(),
      signal,
      onAction(action) {
        progress.showNewRows(run);
        progress.show(action);
      },
    });
  } finally {
    progress.end();
    await shutDown?.();
  }
  if (plan.list && !measureRemote) {
    noteUnlistedSuites(run);
    return run.list(display.variants);
  }
  if (!plan.list) load.push(await watchLoad());
  return run.results(load, await measureRemote?.());
}
