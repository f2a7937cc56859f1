// What the selected rows need, asked before it is built.

import { drive } from '../../portable/drive.js';
import { UserError } from '../../portable/errors.js';
import { assembleBundle } from '../bundle/assemble.js';
import { openBundle } from '../files.js';
import { rowsOf } from '../products/own-sources.js';
import { columnFor } from '../targets/index.js';
import { nativeTarget } from '../targets/native.js';
import { nodeTarget } from '../targets/node.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Column} from '../../portable/drive.js' */
/** @import {Outcome, Plan} from '../../portable/types.js' */

/**
 * The rows to build for. The core selects them, as it will in the run.
 * @typedef {{core: Core, plan: Plan}} Selection
 */

/**
 * @param {Selection} selection
 * @param {Column} column
 */
async function selectedRows({ core, plan }, column) {
  const run = core.newRun();
  try {
    const { signal } = new AbortController();
    // Every shard has to list the same rows, in order to deal them out alike.
    const whole = { ...plan, list: true, baseline: '', shards: null };
    await drive(run, { plan: whole, columns: [column], signal });
    return run.selected();
  } finally {
    run.release();
  }
}

/**
 * The built-in suites that have a selected row.
 * @param {string[]} suites
 * @param {Selection} selection
 */
export async function selectedSuites(suites, selection) {
  /** @type {Column['launch']} */
  const launch = ({ suite }) => {
    const benchmarks = rowsOf(suite).map((name) => ({ benchmark: { name } }));
    const hello = /** @type {Outcome['hello']} */ ({ benchmarks });
    const started = Promise.resolve(/** @type {Outcome} */ ({ kind: 'ok', hello }));
    return { started, ask: () => started, close: async () => {}, kill: async () => {} };
  };
  const listed = suites.map((name) => ({ name, variants: ['native'] }));
  const rows = await selectedRows(selection, { name: 'native', suites: listed, launch });
  const names = new Set(rows.map(({ benchmark }) => benchmark.name));
  return suites.filter((suite) => rowsOf(suite).some((name) => names.has(name)));
}

/**
 * Starts built suites, as the run will, to learn the selected rows and the wasm variants they need.
 * @param {import('../trees/program.js').Program[]} programs of one variant
 * @param {Selection} selection
 * @param {Pick<import('../bundle/assemble.js').Contents, 'data' | 'env'>} contents which they may read in order
 *   to register benchmarks
 * @param {Partial<import('../files.js').Bundle>} surroundings
 * @param {import('../cache/entries.js').Log} log
 */
export async function rowsToBuildFor(programs, selection, contents, surroundings, log) {
  const folder = await assembleBundle({ ...contents, programs, pages: 'none' }, log);
  const native = programs[0].variant === 'native';
  const settings = { name: native ? 'native' : 'node', flags: [], clock: 'auto', pinCpu: null };
  const target = (native ? nativeTarget : nodeTarget)({ ...settings, onOutput() {} });
  const column = columnFor(target, { ...surroundings, ...(await openBundle(folder)) });
  let allGreeted = true;
  /** @type {Column['launch']} */
  const launch = async (action) => {
    const agent = await column.launch(action);
    agent.started.then(({ kind }) => (allGreeted &&= kind === 'ok' || kind === 'unavailable'));
    // What its own `main` does after the benchmarks is for the run.
    return { ...agent, close: agent.kill };
  };
  try {
    return await selectedRows(selection, { ...column, launch });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The run says that no row is selected. A suite that dies here may yet run on other targets.
    if (!allGreeted) log(`${error.message}; so only its plain wasm variant is built`);
    return [];
  } finally {
    await target.shutDown?.();
  }
}
