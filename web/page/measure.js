// One run in this browser, with its progress on screen.

import { drive } from '../../portable/drive.js';
import { TimeLeft } from '../../portable/time-left.js';
import { reporter } from './reporter.js';
import { pageCore } from './core.js';
import { pageColumn } from './column.js';
import { newRun } from './sources.js';
import { complain, measuresOnMainThread, state, update } from './state.js';
import { stoppedWorkersGone } from './stopped-workers.js';

/** @import {Action, Invocation} from '../../portable/types.js' */

const MAX_OUTPUT_CHARACTERS = 20_000;
/** Redrawing the table may take this long, and this share of the run on top. */
const REDRAW_ALLOWANCE_MS = 500;
const REDRAW_SHARE = 0.1;

/** Ends when the page has been painted. A hidden tab paints nothing. */
function painted() {
  return new Promise((resolve) => {
    if (document.hidden) resolve(undefined);
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/**
 * Draws between requests, and the next one waits for it, so that no sample shares the machine
 * with drawing.
 */
class Display {
  #timeLeft = new TimeLeft();
  #shown = '';
  #tableIsStale = false;
  #began = performance.now();
  #redrawingMs = 0;
  #showTable;
  /** @type {Promise<void>} */
  drawn = Promise.resolve();

  /** @param {() => Promise<void>} showTable */
  constructor(showTable) {
    this.#showTable = showTable;
  }

  /** @param {Action} action */
  follow(action) {
    const { kind, round, activity } = action;
    const left = this.#timeLeft.describe(action);
    if (kind !== 'request' || round === null) return;
    const movedOn = `${round} ${activity}` !== this.#shown;
    if (movedOn) {
      this.#shown = `${round} ${activity}`;
      this.#tableIsStale = true;
      update({ progress: { fraction: action.progress, activity, round, left } });
    }
    if (this.#tableIsStale && this.#mayRedraw()) this.drawn = this.#redraw().then(painted);
    else if (movedOn) this.drawn = painted();
  }

  #mayRedraw() {
    const elapsedMs = performance.now() - this.#began;
    return this.#redrawingMs <= REDRAW_ALLOWANCE_MS + REDRAW_SHARE * elapsedMs;
  }

  async #redraw() {
    const began = performance.now();
    this.#tableIsStale = false;
    await this.#showTable().catch(complain);
    this.#redrawingMs += performance.now() - began;
  }
}

/** @param {string} line shown with the next redraw */
function print(line) {
  if (state.output.length < MAX_OUTPUT_CHARACTERS) {
    state.output = `${state.output}${line}\n`.slice(0, MAX_OUTPUT_CHARACTERS);
  }
}

/**
 * Leaves what was measured on screen, after a cancellation too.
 * @param {import('../../portable/manifest.js').Manifest} manifest
 * @param {Invocation} invocation
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false if that is nothing, which leaves the page as it was
 */
export async function measure(manifest, invocation, signal) {
  await Promise.all([reporter(), stoppedWorkersGone(signal)]);
  const run = (await pageCore()).newRun();
  /** @param {boolean} finished */
  const show = (finished) => source.show(run.results(), { empty: run.isEmpty(), finished });
  const display = new Display(() => show(false));
  const column = pageColumn(manifest, {
    suites: invocation.suites,
    mainThread: measuresOnMainThread(),
    signal,
    print,
    beforeRequest: () => display.drawn,
  });
  const source = newRun(column.name, invocation);
  const end = async () => (run.isEmpty() ? source.withdraw() : show(true));
  try {
    const onAction = (/** @type {Action} */ action) => display.follow(action);
    await drive(run, { plan: invocation.plan, columns: [column], signal, onAction }).finally(end);
    return !run.isEmpty();
  } finally {
    run.release();
  }
}
