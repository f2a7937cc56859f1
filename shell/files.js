// Files named on the command line.

import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../portable/errors.js';
import { BUNDLE_VERSION } from '../portable/manifest.js';
import { causeOf } from './disk.js';

/**
 * @template T
 * @param {string} file
 * @param {() => Promise<T>} read
 */
function explained(file, read) {
  return read().catch((error) => {
    throw new UserError(`${file}: cannot read it: ${causeOf(error)}`);
  });
}

/**
 * @param {import('../portable/core.js').Core} core
 * @param {string} name
 * @returns {Promise<import('../portable/types.js').ResultsFile>}
 */
export async function readResults(core, name) {
  core.checkSize(name, (await explained(name, () => stat(name))).size);
  // A pipe has no size. One byte past the limit is enough for the core to refuse it.
  const limits = { end: core.maxResultsBytes, highWaterMark: 1 << 22 };
  return { name, content: await explained(name, () => buffer(createReadStream(name, limits))) };
}

/**
 * The copy that one native process works in.
 * @typedef {object} Loan
 * @property {string} name
 * @property {string} folder its working folder
 * @property {() => {name: string, file: string, original?: string}[]} written the files below that
 *   which the process has touched, once it has ended
 * @property {() => void} giveBack
 */

/**
 * The copies of a project that a builder keeps for the processes of one variant.
 * @typedef {object} WorkingCopies
 * @property {string} workingFolder
 * @property {string[]} roots all that wasm may read
 * @property {(log: (line: string) => void) => Promise<Loan>} lend one for a native process
 * @property {(name?: string) => void} enter leads the project's paths to that one, or to wasm's
 * @property {(file: string) => string} nameInProject
 */

/** @typedef {Map<string, WorkingCopies>} Copies by variant */

/**
 * @typedef {object} Bundle
 * @property {string} folder
 * @property {string[]} [sources] the files that its build has read
 * @property {string} [build] the label of its `--build`
 * @property {string} [origin] the folder that the user has named, where `folder` is a copy
 * @property {import('../portable/manifest.js').Manifest} manifest
 * @property {(given: string) => string} [locate] where its revision has a path of the working tree
 * @property {Copies} [copies] of the project, which its suites work in
 * @property {Loan} [loan] for the native process that is being launched
 * @property {string} [stdin] for its programs, unless it has that among its data
 * @property {string[]} [given] the absolute paths that wasm may read beside its project
 * @property {Record<string, string>} [variables] those that `--env` adds in this run
 */

/** @param {string} folder */
export function isBundle(folder) {
  return existsSync(path.join(folder, 'twintick.json'));
}

/**
 * @param {string} folder
 * @returns {Promise<Bundle>}
 */
export function openBundle(folder) {
  const file = path.join(folder, 'twintick.json');
  return explained(file, async () => {
    const manifest = JSON.parse(readFileSync(file, 'utf8'));
    if (
      !Array.isArray(manifest?.suites) ||
      !manifest.suites.every((/** @type {any} */ suite) => suite?.name)
    ) {
      throw new Error('it is not the manifest of a bundle; make one with twintick build');
    }
    if (manifest.bundle_version !== BUNDLE_VERSION) {
      throw new Error('another version of twintick built this bundle; build it again');
    }
    return { folder: path.resolve(folder), manifest };
  });
}
