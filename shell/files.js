// Files named on the command line.

import { randomBytes } from 'node:crypto';
import { constants, createReadStream, existsSync, readFileSync } from 'node:fs';
import { access, mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../portable/errors.js';

const RESULTS_FOLDER = 'twintick-results';
const BUNDLE_VERSION = 1;

/**
 * @template T
 * @param {string} file
 * @param {'read' | 'write'} verb
 * @param {() => Promise<T>} work
 */
async function explained(file, verb, work) {
  try {
    return await work();
  } catch (error) {
    const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error);
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new UserError(`${file}: cannot ${verb} it: ${cause}`);
  }
}

/**
 * Reads at most one byte more than the limit, which is enough for the core to refuse the file.
 * @param {import('../portable/core.js').Core} core
 * @param {string} name
 * @returns {Promise<import('../portable/types.js').ResultsFile>}
 */
export function readResults(core, name) {
  return explained(name, 'read', async () => {
    const stream = createReadStream(name, { end: core.maxResultsBytes, highWaterMark: 1 << 22 });
    return { name, content: await buffer(stream) };
  });
}

/**
 * Where a file's bytes go first, and what they then replace. A device or a pipe has no draft.
 * @param {string} file
 */
async function destinationOf(file) {
  const found = await stat(file).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (found?.isDirectory() || file.endsWith(path.sep)) throw new Error('it is a directory');
  if (found) await access(file, constants.W_OK);
  if (found && !found.isFile()) return undefined;
  const target = found ? await realpath(file) : file;
  const draft = path.join(path.dirname(target), `.twintick-${process.pid}.tmp`);
  return { target, draft, mode: found?.mode };
}

/**
 * Finds out before measuring whether `save` could work, and leaves no trace.
 * @param {string} file
 */
export function checkWritable(file) {
  return explained(file, 'write', async () => {
    const to = await destinationOf(file);
    if (to) await writeFile(to.draft, '').then(() => rm(to.draft));
  });
}

/**
 * Replaces the file in one step, so that a failure leaves the old one whole. Not through
 * write-file-atomic, which takes the short write of a full disk for a success.
 * @param {string} file
 * @param {string} text
 */
export function save(file, text) {
  return explained(file, 'write', async () => {
    if (path.dirname(file) === RESULTS_FOLDER) await mkdir(RESULTS_FOLDER, { recursive: true });
    const to = await destinationOf(file);
    if (!to) return writeFile(file, text);
    const draft = await open(to.draft, 'w', to.mode);
    try {
      await draft.writeFile(text);
      await draft.sync();
      await rename(to.draft, to.target);
    } finally {
      await draft.close();
      await rm(to.draft, { force: true });
    }
  });
}

/** A name for results that no earlier run has used. Its folder is checked, but not yet made. */
export async function newResultsPath() {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '').replace('T', '-');
  const file = path.join(RESULTS_FOLDER, `${stamp}-${randomBytes(3).toString('hex')}.json`);
  await checkWritable(existsSync(RESULTS_FOLDER) ? file : RESULTS_FOLDER);
  return file;
}

/**
 * @typedef {object} Bundle
 * @property {string} folder
 * @property {import('../portable/manifest.js').Manifest} manifest
 * @property {string} [workingFolder] where its suites look for files in this run, if not in ours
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
  return explained(file, 'read', async () => {
    const manifest = JSON.parse(readFileSync(file, 'utf8'));
    if (manifest?.bundle_version > BUNDLE_VERSION) {
      throw new Error('the bundle is newer than this twintick; upgrade it');
    }
    if (
      !Array.isArray(manifest?.suites) ||
      !manifest.suites.every((/** @type {any} */ suite) => suite?.name)
    ) {
      throw new Error('it is not the manifest of a bundle; make one with twintick build');
    }
    return { folder: path.resolve(folder), manifest };
  });
}
