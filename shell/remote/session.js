// A run with remote browsers in it. They go after the local targets and one at a time, since a
// "remote" browser may well be on this machine.

import { drive } from '../../portable/drive.js';
import { measure } from '../driver/session.js';
import { serveFolder } from '../server.js';
import { columnFor } from '../targets/index.js';
import { nodeTarget } from '../targets/node.js';
import { addRemote } from './merge.js';
import { runPage } from './run-page.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {Results} from './merge.js' */

/**
 * Node lists the benchmarks for remote browsers, so that one that never answers has its rows too.
 * @param {Bundle} bundle
 */
export function listingColumn(bundle) {
  const settings = { name: 'node', flags: [], clock: '', pinCpu: null, onOutput() {} };
  return columnFor(nodeTarget(settings), bundle);
}

/**
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {Bundle} bundle
 * @param {AbortSignal} signal
 * @returns {Promise<Results>} with the benchmarks, and no target yet
 */
async function emptyResults(core, { plan }, bundle, signal) {
  const run = core.newRun();
  await drive(run, { plan: { ...plan, list: true }, columns: [listingColumn(bundle)], signal });
  return { ...JSON.parse(run.results()), baseline: '', targets: [], measurements: [] };
}

/**
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {import('../driver/session.js').Session} local
 * @param {{targets: import('../targets/target.js').RemoteTarget[], bundle: Bundle}} remote
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the results document
 */
export async function measureWithRemote(core, invocation, local, { targets, bundle }, signal) {
  // First, so that a bad --host is refused before anything is measured.
  const server = await serveFolder(bundle.folder, { host: invocation.host });
  try {
    /** @type {Results} */
    const results =
      local.columns.length > 0
        ? JSON.parse(await measure(core, invocation, local, signal))
        : await emptyResults(core, invocation, bundle, signal);
    const page = { folder: bundle.folder, url: server.url };
    for (const target of targets) {
      addRemote(results, target.name, await runPage(target, page, invocation, signal));
    }
    results.baseline ||= invocation.plan.baseline || targets[0].name;
    results.interrupted ||= signal.aborted;
    return JSON.stringify(results);
  } finally {
    server.close();
  }
}
