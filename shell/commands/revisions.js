// Builds and compares commits, for the searches of `bisect` and `history`.

import { interruptSignal } from '../driver/session.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';
import { bundleFor } from './bundle.js';
import { measureSides } from './sides.js';

/** @import {Job} from './job.js' */
/** @import {Target} from '../targets/target.js' */

/** From its making on, Ctrl-C ends the process and drops the comparison that is under way. */
export class Revisions {
  #repository;
  #signal = interruptSignal();
  #measuring = false;

  /** @param {string} repository */
  constructor(repository) {
    this.#repository = repository;
    // A measurement stops by itself. A build is not worth waiting for.
    this.#signal.addEventListener('abort', () => this.#measuring || this.#quit());
  }

  #quit() {
    log('Interrupted; the same command goes on from here');
    process.exit(EXIT.interrupted);
  }

  /**
   * @param {Job} job
   * @param {Target[]} targets
   * @param {string} hash
   */
  build(job, targets, hash) {
    const revision = { name: hash.slice(0, 12), commit: hash, repository: this.#repository };
    return bundleFor(job, targets, { revision });
  }

  /**
   * @param {Job} job
   * @param {Target[]} targets
   * @param {import('../files.js').Bundle[]} bundles the old and the new
   * @returns {Promise<string>} a results document
   */
  async compare(job, targets, bundles) {
    this.#measuring = true;
    try {
      return await measureSides(job, targets, bundles, this.#signal);
    } finally {
      this.#measuring = false;
      if (this.#signal.aborted) this.#quit();
    }
  }
}
