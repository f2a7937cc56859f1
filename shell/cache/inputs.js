import path from 'node:path';
import { cachePath } from './entries.js';
import { changedSince, searchedFolders, signatureOf, statusOf } from './input-states.js';

/** The user's files that a build has read, and the folders that it has searched. */
export class Inputs {
  /** @type {Map<string, string>} each with its signature when the build ended */
  #files = new Map();
  /** @type {Map<string, string>} */
  #folders = new Map();
  /** @type {Set<string>} those in the copy of a revision, which never change */
  #copied = new Set();

  /**
   * @param {{files?: string[], folders?: string[], named?: string[]}} paths absolute; those in `named`
   *   may be either, or not there yet
   */
  add({ named = [], ...paths }) {
    const isFolder = (/** @type {string} */ name) => statusOf(name)?.isDirectory();
    const files = [...(paths.files ?? []), ...named.filter((name) => !isFolder(name))];
    const folders = [...(paths.folders ?? []), ...named.filter(isFolder)];
    const cache = cachePath() + path.sep;
    for (const file of files) if (!file.startsWith(cache)) this.#files.set(file, '');
    const revisions = cachePath('revisions') + path.sep;
    for (const file of files) if (file.startsWith(revisions)) this.#copied.add(file);
    for (const folder of searchedFolders({ files, folders, names: [] })) {
      if (!folder.startsWith(cache)) this.#folders.set(folder, '');
    }
  }

  get files() {
    return [...this.#files.keys()];
  }

  /** With those of a revision. */
  get read() {
    return [...this.files, ...this.#copied];
  }

  /**
   * Notes how all stands at the end of a build.
   * @param {number} startedMs
   * @returns {boolean} whether all parts of the build have seen the same files
   */
  settle(startedMs) {
    let settled = true;
    for (const file of this.#files.keys()) {
      const status = statusOf(file);
      this.#files.set(file, signatureOf(status));
      settled &&= !changedSince(status, startedMs);
    }
    for (const folder of this.#folders.keys()) {
      this.#folders.set(folder, signatureOf(statusOf(folder)));
    }
    return settled;
  }

  /** @returns {{files: string[], folders: string[]}} those that have changed since `settle` */
  changes() {
    const changed = (/** @type {Map<string, string>} */ entries) =>
      [...entries].flatMap(([name, then]) => (signatureOf(statusOf(name)) === then ? [] : [name]));
    return { files: changed(this.#files), folders: changed(this.#folders) };
  }
}
