// A run with remote browsers in it. They go after the local targets and one at a time, since a
// "remote" browser may well be on this machine.

import { measure } from '../driver/session.js';
import { serveFolder } from '../server.js';
import { columnFor } from '../targets/index.js';
import { nodeTarget } from '../targets/node.js';
import { runPage } from './run-page.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */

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
 * @param {import('../driver/session.js').Session} local
 * @param {{targets: import('../targets/target.js').RemoteTarget[], bundle: Bundle}} remote
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the results document
 */
export async function measureWithRemote(core, invocation, local, { targets, bundle }, signal) {
  // First, so that a bad --host is refused before anything is measured.
  const server = await serveFolder(bundle.folder, { host: invocation.host });
  const measureRemote = async () => {
    const runs = [];
    for (const target of targets) {
      runs.push(await runPage(target, { bundle, url: server.url }, invocation, signal));
    }
    return runs;
  };
  try {
    if (local.columns.length > 0)
      return await measure(core, invocation, { ...local, measureRemote }, signal);
    const listing = { ...invocation, plan: { ...invocation.plan, list: true } };
    return await measure(
      core,
      listing,
      { columns: [listingColumn(bundle)], measureRemote },
      signal,
    );
  } finally {
    server.close();
  }
}
