import path from 'node:path';
import pLimit from 'p-limit';
import which from 'which';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce, isReady } from '../cache/entries.js';
import { run } from './run.js';

// Clients share one package cache, and not all of them wait for its lock.
const oneAtATime = pLimit(1);

/** The first conda client there is, or null. Shell set-ups often export one that is not on PATH. */
export function findConda() {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  for (const name of ['micromamba', 'mamba', 'conda', MAMBA_EXE, CONDA_EXE]) {
    const found = name && which.sync(name, { nothrow: true });
    if (found) return found;
  }
  return null;
}

/**
 * @param {string} conda
 * @param {string} prefix
 * @param {string[]} packages
 */
export async function createPrefix(conda, prefix, packages) {
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const command = [conda, 'create', '--yes', '--quiet', '--prefix', prefix, ...channel];
  await oneAtATime(() =>
    run(`conda-forge: could not install ${packages.join(' ')}`, [...command, ...packages]),
  );
}

/** Pinned packages that are installed together, into a folder of the cache. */
export class CondaPrefix {
  #kind;
  #title;
  #packages;

  /**
   * @param {string} kind starts the folder's name
   * @param {string} title for messages
   * @param {string[]} packages
   */
  constructor(kind, title, packages) {
    this.#kind = kind;
    this.#title = title;
    this.#packages = packages;
  }

  get #folder() {
    return cachePath('toolchain', `${this.#kind}-${digest(this.#packages)}`);
  }

  get path() {
    return path.join(this.#folder, 'prefix');
  }

  get isInstalled() {
    return isReady(this.#folder);
  }

  /**
   * @param {import('../cache/entries.js').Log} log
   * @returns {Promise<string | undefined>} the prefix; nothing if that takes a client and there is none
   */
  async install(log) {
    if (this.isInstalled) return this.path;
    const conda = findConda();
    if (!conda) return undefined;
    await fillOnce(this.#folder, log, () => {
      log(`Installing ${this.#title} from conda-forge (once)`);
      return createPrefix(conda, this.path, this.#packages);
    });
    return this.path;
  }
}
