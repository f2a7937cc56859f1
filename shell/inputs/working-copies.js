// A project's native programs work in a copy of its folder, so that they read its files and change
// none, as under wasm.

import fs from 'node:fs';
import path from 'node:path';
import { signatureOf } from '../build/input-states.js';
import { entriesOf, layOutCopy, updateCopy } from '../folder-copy.js';
import { cachePath } from '../setup/cache.js';
import { isBelow } from './host-files.js';

/** @import {Agent} from '../../portable/drive.js' */

/** @typedef {{project: string, folder: string, state: string}} Copy */

/**
 * Changes when anything is written below the folder.
 * @param {string} folder
 * @returns {string}
 */
function stateBelow(folder) {
  const states = entriesOf(folder).map((entry) => {
    const file = path.join(folder, entry.name);
    const status = fs.lstatSync(file, { throwIfNoEntry: false });
    return `${entry.name} ${entry.isDirectory() ? stateBelow(file) : signatureOf(status)}`;
  });
  return `(${states.join()})`;
}

/** @param {string} project its real path */
function layOut(project) {
  return layOutCopy(project, (relative, entry) => {
    const original = path.join(project, relative);
    const leadsOutside =
      entry.isSymbolicLink() &&
      !(fs.existsSync(original) && isBelow(project, fs.realpathSync(original)));
    return entry.name === '.git' || leadsOutside ? new Map() : undefined;
  });
}

/** The copies of one target. Each serves one process at a time, and the next if it is unchanged. */
export class WorkingCopies {
  /** @type {string | undefined} */
  #top;
  /** @type {Copy[]} */
  #idle = [];

  /**
   * @param {string} project its real path
   * @param {(folder: string) => Agent} launch
   * @returns {Agent}
   */
  lend(project, launch) {
    const copy = this.#takeIdle(project) ?? this.#make(project);
    const agent = launch(copy.folder);
    let lent = true;
    const giveBack = () => {
      if (lent) this.#idle.push(copy);
      lent = false;
    };
    return {
      ...agent,
      close: () => agent.close().then(giveBack),
      kill: () => agent.kill().then(giveBack),
    };
  }

  removeAll() {
    if (this.#top) fs.rmSync(this.#top, { recursive: true, force: true });
    this.#top = undefined;
    this.#idle = [];
  }

  /** @param {string} project */
  #takeIdle(project) {
    const index = this.#idle.findIndex((copy) => copy.project === project);
    const [copy] = index < 0 ? [] : this.#idle.splice(index, 1);
    if (!copy || stateBelow(path.dirname(copy.folder)) === copy.state) return copy;
    fs.rmSync(path.dirname(copy.folder), { recursive: true, force: true });
    return undefined;
  }

  /**
   * @param {string} project
   * @returns {Copy}
   */
  #make(project) {
    fs.mkdirSync(cachePath('held'), { recursive: true });
    this.#top ??= fs.mkdtempSync(cachePath('held', 'twintick-work-'));
    const above = fs.mkdtempSync(path.join(this.#top, 'copy-'));
    const folder = path.join(above, path.basename(project));
    updateCopy(folder, layOut(project));
    return { project, folder, state: stateBelow(above) };
  }
}
