// Runs outlive the page: the tab stores them, and asks before it closes on one that is not saved.

import { setShown } from './sources.js';
import { onUpdate, state, update } from './state.js';
import { load, store } from './tab-storage.js';

/** @import {Source} from './state.js' */

const measuredRuns = () => state.sources.filter(({ run }) => run && !run.empty);

/** Whether no file has it. @param {Source} source */
export const isUnsaved = ({ run }) => Boolean(run && !run.empty && !run.downloaded);

/** Where there is no room for all, those that no file has come first, and then the latest. */
function storeRuns() {
  const runs = measuredRuns();
  if (runs.length === 0 || store('runs', runs)) return;
  const wanted = [...runs].reverse().sort((a, b) => Number(isUnsaved(b)) - Number(isUnsaved(a)));
  /** @type {Source[]} */
  let kept = [];
  for (const next of wanted) {
    const more = runs.filter((run) => run === next || kept.includes(run));
    if (store('runs', more)) kept = more;
  }
}

/** A script that drives the browser would hang on the question. @param {Event} event */
function askBeforeLeaving(event) {
  if (state.sources.some(isUnsaved) && !navigator.webdriver) event.preventDefault();
}

/**
 * Earlier runs of this tab are there again: as they were after a reload, and otherwise put aside.
 * @param {boolean} startsByItself
 */
export function keepRuns(startsByItself) {
  /** @type {Source[]} */
  const runs = load('runs') ?? [];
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
    storeRuns();
  });
  addEventListener('pagehide', storeRuns);
  addEventListener('beforeunload', askBeforeLeaving);
}
