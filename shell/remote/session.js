// A run with remote browsers in it. They go after the local targets and one at a time, since a
// "remote" browser may well be on this machine.

import { UserError } from '../../portable/errors.js';
import { measure } from '../driver/session.js';
import { serveFolder } from '../server.js';
import { columnFor } from '../targets/index.js';
import { nodeTarget } from '../targets/node.js';
import { runPage } from './run-page.js';

/** @import {Core} from '../../portable/core.js' */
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
 * @param {import('../driver/session.js').Session} local
 * @param {{targets: import('../targets/target.js').RemoteTarget[], bundle: Bundle, host: string}} remote
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the results document
 */
export async function measureWithRemote(core, local, { targets, bundle, host }, signal) {
  // A page would deal out the benchmarks that it has, which need not be those of the others.
  if (local.plan.shards) throw new UserError('--shard: give remote browsers a run of their own');
  // First, so that a bad --host is refused before anything is measured.
  const server = await serveFolder(bundle.folder, { host });
  const measureRemote = async () => {
    const runs = [];
    for (const target of targets) {
      runs.push(await runPage(target, { bundle, url: server.url }, local, signal));
    }
    return runs;
  };
  try {
    const listing = {
      plan: { ...local.plan, list: true },
      display: { ...local.display, silent: true },
      columns: [listingColumn(bundle)],
    };
    return await measure(
      core,
      { ...(local.columns.length ? local : listing), measureRemote },
      signal,
    );
  } finally {
    server.close();
  }
}
