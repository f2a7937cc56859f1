// Asks the bundle's suites what they hold.

import { drive } from '../../portable/drive.js';
import { pageCore } from './core.js';
import { pageColumn } from './column.js';
import { state, update } from './state.js';

/** @import {Invocation} from '../../portable/types.js' */

/**
 * Fills the catalogue, and ticks the benchmarks that the invocation selects, unless the reader has
 * chosen.
 * @param {import('../../portable/manifest.js').Manifest} manifest
 * @param {Invocation} invocation
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the text of `--list`
 */
export async function listBenchmarks(manifest, { plan, suites, list_variants }, signal) {
  let workerOnly = false;
  const column = pageColumn(manifest, {
    suites,
    mainThread: false,
    signal,
    print() {},
    onStart({ variant }, { own_main }) {
      workerOnly ||= Boolean(own_main) || variant === 'threads';
    },
  });
  const core = await pageCore();
  const run = core.newRun();
  try {
    await drive(run, { plan: { ...plan, list: true }, columns: [column], signal });
    if (signal.aborted) return '';
    const runnable = run.selected().filter(({ skip }) => !skip);
    const names = runnable.map(({ benchmark }) => benchmark.name);
    if (!state.chosenByHand) update({ chosen: new Set(names) });
    return run.list(list_variants);
  } finally {
    /** @type {Map<string, import('./state.js').Entry>} */
    const entries = new Map();
    for (const { benchmark, variant, sweep, hidden, skip = '' } of run.listed()) {
      const { name, suite = '' } = benchmark;
      if (!hidden) entries.set(name, { name, suite, variant, sweep, skip });
    }
    // Also after a filter that matches nothing: the reader can then choose by hand.
    if (entries.size > 0 && !signal.aborted) {
      const reports = core.open([{ name: 'list', content: run.results() }]);
      const [target] = JSON.parse(reports.render({ format: 'view' }).text).targets;
      reports.release();
      const { skipMessages } = core;
      const catalogue = { entries: [...entries.values()], workerOnly, target, skipMessages };
      // A choice that was kept may be of an earlier build.
      const offered = (/** @type {string} */ name) => entries.get(name)?.skip === '';
      const { chosen, chosenByHand } = state;
      update({ catalogue, chosen: chosenByHand ? new Set([...chosen].filter(offered)) : chosen });
    }
    run.release();
  }
}
