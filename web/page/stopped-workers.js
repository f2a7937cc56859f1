// Chromium lets a busy Worker run on for 2 s after `terminate`, and the Workers of its threads for
// 2 s more. Each holds a Web Lock, which the browser takes back only when it has really ended.

import { browser } from './browser.js';

/** The wait where there are no locks. Such a page is not isolated, so it has no threads either. */
const GRACE_MS = 2500;
/** A lock that never comes back must not end the measuring. */
const PATIENCE_MS = 6000;

/** @type {Promise<unknown>} */
let allEnded = Promise.resolve();

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} lock @param {boolean} busy */
async function ended(lock, busy) {
  try {
    await Promise.race([navigator.locks.request(lock, () => {}), sleep(PATIENCE_MS)]);
  } catch {
    if (busy) await sleep(GRACE_MS);
  }
}

/**
 * @param {string} script a module's JavaScript, which its Worker and those of its threads all run
 * @returns {{script: string, stopped: (busy: boolean) => void}} the script to run in its place, and
 *   what to call once the Worker has been terminated
 */
export function watchWorkers(script) {
  // Firefox ends a Worker at once.
  if (browser.engine === 'Firefox') return { script, stopped() {} };
  const lock = `twintick ${Math.random()}`;
  const hold = `navigator.locks?.request('${lock}', {mode: 'shared'}, () => new Promise(() => {}))`;
  return {
    script: `${script}\n;${hold}.catch(() => {});`,
    stopped(busy) {
      allEnded = Promise.all([allEnded, ended(lock, busy)]);
    },
  };
}

/**
 * Ends when no terminated Worker runs any more, or on the signal.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function stoppedWorkersGone(signal) {
  return new Promise((resolve) => {
    const settle = () => {
      signal.removeEventListener('abort', settle);
      resolve();
    };
    signal.addEventListener('abort', settle);
    if (signal.aborted) settle();
    else allEnded.then(settle);
  });
}
