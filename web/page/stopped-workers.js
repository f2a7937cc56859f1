// Chromium lets a busy Worker run on for 2 s after `terminate`, and the Workers of its threads for
// 2 s more. Each holds a Web Lock, which the browser takes back only when it has really ended.

import { browser } from './browser.js';

/** The longest wait: a lock that never comes back must not end the measuring. */
const PATIENCE_MS = 6000;

/** @type {Promise<unknown>} */
let allEnded = Promise.resolve();

/**
 * A page without locks cannot see a busy Worker end, so it waits as for a lock that is kept.
 * @param {string} lock
 * @param {boolean} busy
 */
function ended(lock, busy) {
  const released = async () => navigator.locks.request(lock, () => {});
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    released().then(resolve, () => busy || resolve(undefined));
  });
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
