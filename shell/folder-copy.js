// A copy of a project's folder, so that what its build or its benchmarks write never reaches the
// original.

import fs from 'node:fs';
import path from 'node:path';
import { isRecent, signatureOf, statusOf } from './build/input-states.js';
import { isBelow } from './inputs/host-files.js';
import { cachePath } from './setup/cache.js';
import { digestFile } from './setup/digest.js';

/**
 * What the copy has at one path: a folder, the contents of a file, a text or a link.
 * @typedef {{folder: true} | {file: string} | {text: string} | {link: string}} Entry
 */
/** @typedef {Map<string, Entry>} Layout by relative path, each folder before what it holds */

/**
 * Says what becomes of a folder or a link in place of the usual: a layout, whose '' is the path itself.
 * @typedef {(relative: string, entry: fs.Dirent) => Layout | undefined} Exception
 */

const MAX_FILE_BYTES = 32 << 20;
const MAX_BYTES = 256 << 20;
const MAX_ENTRIES = 20_000;

/** @param {string} folder */
export function entriesOf(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // What cannot be read is not there for a build or a benchmark either.
    return [];
  }
}

/**
 * Whether a folder holds what tools have made, of which there may be any amount.
 * @param {string} folder
 */
function isMadeByTools(folder) {
  return (
    folder === cachePath() ||
    path.basename(folder) === 'node_modules' ||
    (fs.existsSync(path.join(folder, 'CMakeCache.txt')) &&
      !fs.existsSync(path.join(folder, 'CMakeLists.txt')))
  );
}

/**
 * Lays out a copy, from the top down. What is too large, or too much, becomes a link to the original.
 * @param {string} root
 * @param {Exception} exception
 * @returns {Layout}
 */
export function layOutCopy(root, exception) {
  /** @type {Layout} */
  const layout = new Map([['', { folder: true }]]);
  const folders = [''];
  let bytes = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(path.join(root, folder))) {
      const relative = path.join(folder, entry.name);
      const original = path.join(root, relative);
      const special = exception(relative, entry);
      if (special) {
        for (const [below, each] of special) layout.set(path.join(relative, below), each);
      } else if (entry.isSymbolicLink()) {
        layout.set(relative, { link: linkInCopy(root, original) });
      } else if (entry.isDirectory() && layout.size < MAX_ENTRIES && !isMadeByTools(original)) {
        layout.set(relative, { folder: true });
        folders.push(relative);
      } else {
        const size = entry.isFile() ? (statusOf(original)?.size ?? Infinity) : Infinity;
        const fits =
          size <= Math.min(MAX_FILE_BYTES, MAX_BYTES - bytes) && layout.size < MAX_ENTRIES;
        bytes += fits ? size : 0;
        layout.set(relative, fits ? { file: original } : { link: original });
      }
    }
  }
  return layout;
}

/**
 * A link to something that is copied leads to the copy, and any other to where it did.
 * @param {string} root
 * @param {string} link
 */
function linkInCopy(root, link) {
  const target = path.resolve(path.dirname(link), fs.readlinkSync(link));
  return isBelow(root, target) ? path.relative(path.dirname(link), target) || '.' : target;
}

/**
 * @param {string} place
 * @param {Entry} entry
 */
function write(place, entry) {
  const there = fs.lstatSync(place, { throwIfNoEntry: false });
  if ('folder' in entry && there?.isDirectory()) return;
  if ('file' in entry && there?.isFile() && digestFile(place) === digestFile(entry.file)) return;
  if (there) fs.rmSync(place, { recursive: true });
  if ('folder' in entry) fs.mkdirSync(place, { recursive: true });
  else if ('link' in entry) fs.symlinkSync(entry.link, place);
  else if ('text' in entry) fs.writeFileSync(place, entry.text);
  else copyWritable(entry.file, place);
}

/**
 * @param {string} file
 * @param {string} place
 */
function copyWritable(file, place) {
  try {
    fs.copyFileSync(file, place, fs.constants.COPYFILE_FICLONE);
    fs.chmodSync(place, fs.statSync(place).mode | 0o200);
  } catch (error) {
    // Whatever needs such a file will name it.
    if (!['EACCES', 'ENOENT'].includes(/** @type {any} */ (error).code)) throw error;
  }
}

/**
 * @param {Entry} entry
 * @returns {string} changes with what the entry stands for; empty if it might not
 */
function stateOf(entry) {
  if (!('file' in entry)) return JSON.stringify(entry);
  const status = statusOf(entry.file);
  return status && !isRecent(status) ? signatureOf(status) : '';
}

/**
 * Writes what has changed since the last time, and removes what has gone. Files that something else
 * has added to the copy stay.
 * @param {string} copy
 * @param {Layout} layout
 * @param {Map<string, string>} [before] what this returned the last time
 */
export function updateCopy(copy, layout, before = new Map()) {
  // From the bottom up, and before any folder has become a link that would lead to the originals.
  for (const relative of [...before.keys()].reverse()) {
    const place = path.join(copy, relative);
    if (!layout.has(relative) && isReached(copy, place))
      fs.rmSync(place, { recursive: true, force: true });
  }
  /** @type {Map<string, string>} */
  const states = new Map();
  for (const [relative, entry] of layout) {
    const [place, state] = [path.join(copy, relative), stateOf(entry)];
    const there = fs.lstatSync(place, { throwIfNoEntry: false });
    if (!state || state !== before.get(relative) || !there || 'folder' in entry)
      write(place, entry);
    states.set(relative, state);
  }
  return states;
}

/**
 * Whether the path stays in the copy, which a link among its folders would leave.
 * @param {string} copy
 * @param {string} place
 */
function isReached(copy, place) {
  const folder = path.dirname(place);
  return fs.existsSync(folder) && isBelow(fs.realpathSync(copy), fs.realpathSync(folder));
}
