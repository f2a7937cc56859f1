// Runs outlive the page: the tab stores them, and asks before it closes on one that is not saved.

import { setShown } from './sources.js';
import { onUpdate, state, update } from './state.js';

/** @import {Source} from './state.js' */

const KEY = `twintick runs ${location.pathname}`;

const measuredRuns = () => state.sources.filter(({ run }) => run && !run.empty);

/** @returns {Source[]} */
function storedRuns() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
  } catch {
    return [];
  }
}

/** As many of the latest as the browser has room for, which is none where it refuses storage. */
function store() {
  for (const runs = measuredRuns(); runs.length > 0; runs.shift()) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify(runs));
    } catch {
      continue;
    }
  }
}

/** A script that drives the browser would hang on the question. @param {Event} event */
function askBeforeLeaving(event) {
  const unsaved = measuredRuns().some(({ shown, run }) => shown && !run?.downloaded);
  if (unsaved && !navigator.webdriver) event.preventDefault();
}

/**
 * Earlier runs of this tab are there again: as they were after a reload, and otherwise put aside.
 * @param {boolean} startsByItself
 */
export function keepRuns(startsByItself) {
  const runs = storedRuns();
  update({ sources: runs.map((run) => ({ ...run, shown: false })) });
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  const wereShown = runs.filter(({ shown }) => shown).map(({ name }) => name);
  if (wereShown.length > 0 && !startsByItself && visit?.type !== 'navigate')
    setShown(wereShown, true);

  let stored = state.sources;
  onUpdate(() => {
    // Storing takes time, which a run has none of.
    if (state.phase === 'running' || state.sources === stored) return;
    stored = state.sources;
    store();
  });
  addEventListener('pagehide', store);
  addEventListener('beforeunload', askBeforeLeaving);
}
