import { TimeLeft } from '../../portable/time-left.js';
import { log, showStatus } from './text.js';

/** @import {Action} from '../../portable/types.js' */

/**
 * What is shown while a session runs.
 * @typedef {object} Display
 * @property {boolean} silent
 * @property {boolean} ticker the time so far
 * @property {boolean} lines in place of the bar, where there is no terminal
 * @property {boolean} rows each one after its first round
 * @property {boolean} variants a list has those, and not the names
 */

const BAR_WIDTH = 24;
const LINE_GAP_MS = 10_000;

/** A bar on a terminal. Elsewhere the `twintick` command gives a plain line now and then. */
export class Progress {
  #timeLeft = new TimeLeft();
  #silent;
  #plainLines;
  #showsRows;
  #shown = '';
  #nextLineMs = 0;
  /** @type {NodeJS.Timeout | undefined} */
  #ticker;

  /** @param {Display} display */
  constructor({ silent, ticker, lines, rows }) {
    this.#silent = silent;
    this.#plainLines = lines && !process.stderr.isTTY;
    this.#showsRows = rows;
    if (ticker && process.stderr.isTTY) {
      const began = performance.now();
      const tick = () => showStatus(` ${((performance.now() - began) / 1000).toFixed(1)} s`);
      this.#ticker = setInterval(tick, 100);
    }
  }

  /**
   * Draws only when the benchmark or the round changes, so never between the samples of a turn.
   * @param {Pick<Action, 'stage' | 'round' | 'progress' | 'activity'>} action
   */
  show(action) {
    const { stage, round, progress, activity } = action;
    if (this.#silent || activity === '') return;
    const left = this.#timeLeft.describe(action);
    const hasRounds = stage === 'measuring' || stage === 'confirming';
    const counted = hasRounds ? `${stage}, round ${(round ?? 0) + 1}` : stage;
    const where = round === null ? 'listing the benchmarks' : counted;
    const key = `${where} ${activity}`;
    if (key === this.#shown) return;
    this.#shown = key;

    const percent = `${Math.floor(progress * 100)}%`;
    if (this.#plainLines) {
      if (round === null || performance.now() < this.#nextLineMs) return;
      this.#nextLineMs = performance.now() + LINE_GAP_MS;
      log(`${where}: ${percent}${left && `, ${left}`}`);
      return;
    }
    const bar = '█'.repeat(Math.round(progress * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    showStatus([bar, percent.padStart(4), left, where, activity].filter(Boolean).join('  '));
  }

  /**
   * A row is new just before the next one is prepared, so the terminal draws it beside no sample.
   * @param {import('../../portable/core.js').Run} run
   */
  showNewRows(run) {
    const lines = this.#showsRows ? run.preview(process.stderr.columns ?? 0) : '';
    if (lines) log(lines.trimEnd());
  }

  end() {
    clearInterval(this.#ticker);
    showStatus('');
  }
}
