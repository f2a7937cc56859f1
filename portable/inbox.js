/** @import {Outcome} from './types.js' */

/** The outcomes that a measuring process has sent. The first that is not `ok` is also its last. */
export class Inbox {
  /** @type {Outcome[]} */
  #unread = [];
  /** @type {Outcome | undefined} */
  #last;
  /** @type {((outcome: Outcome) => void) | undefined} */
  #reader;

  /** @param {Outcome} outcome */
  put(outcome) {
    if (this.#last) return;
    if (outcome.kind !== 'ok') this.#last = outcome;
    const reader = this.#reader;
    this.#reader = undefined;
    if (reader) reader(outcome);
    else this.#unread.push(outcome);
  }

  /** @returns {Promise<Outcome>} */
  async take() {
    return this.#unread.shift() ?? this.#last ?? new Promise((read) => (this.#reader = read));
  }
}
