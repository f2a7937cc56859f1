// What shell/remote/run-page.js calls, to have the page run by itself on another machine.

import { cancel, run } from './control.js';
import { onUpdate, state } from './state.js';

/** @import {News} from '../../portable/page.js' */

/** A reply comes at least this often, to show that the page is alive. */
const HEARTBEAT_MS = 2000;
/** And while the run lasts at most this often, since each costs the browser some work. */
const INTERVAL_MS = 1000;

let wake = () => {};
const told = { at: 0, results: '', output: 0 };

/**
 * Waits for a pause between benchmarks.
 * @returns {Promise<string>} News, as JSON
 */
async function news() {
  if (state.phase === 'running') {
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, HEARTBEAT_MS);
    });
  }
  const { phase, progress, problems, output, latestResults: results } = state;
  /** @type {News} */
  const answer = {
    phase,
    progress,
    problem: problems.join('; '),
    output: output.slice(told.output),
    results: results === told.results ? '' : results,
  };
  Object.assign(told, { at: performance.now(), results, output: output.length });
  return JSON.stringify(answer);
}

/** @returns {Promise<string>} the results so far, once the run is cancelled */
function stop() {
  return new Promise((resolve) => {
    const check = () => state.phase === 'running' || resolve(state.latestResults);
    onUpdate(check);
    cancel();
    check();
  });
}

export function acceptRemoteControl() {
  onUpdate(() => {
    if (state.phase !== 'running' || performance.now() - told.at > INTERVAL_MS) wake();
  });
  /** Both as JSON. @param {string} plan @param {string} variables */
  const start = (plan, variables) => void run(JSON.parse(plan), JSON.parse(variables));
  Object.assign(globalThis, { twintickRemote: { start, news, stop } });
}
