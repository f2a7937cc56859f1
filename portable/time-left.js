/** @import {Action} from './types.js' */

/** Estimates the time left in a run's present stage. Runs anywhere. */
export class TimeLeft {
  #stage = '';
  #began = 0;
  #progress = 0;

  /**
   * @param {Pick<Action, 'stage' | 'progress'>} action
   * @returns {string} such as "1 min 20 s left"; empty while it is too early to tell
   */
  describe({ stage, progress }) {
    // A stage may find that it has more to do, and then counts anew.
    const restarted = progress === 0 && this.#progress > 0;
    this.#progress = progress;
    if (stage !== this.#stage || restarted) {
      this.#stage = stage;
      this.#began = performance.now();
    }
    const elapsed = (performance.now() - this.#began) / 1000;
    if (progress === 0 || elapsed < 1) return '';
    const seconds = Math.ceil((elapsed * (1 - progress)) / progress);
    return `${seconds < 60 ? '' : `${Math.floor(seconds / 60)} min `}${seconds % 60} s left`;
  }
}
