// The files that the patterns of `sources` stand for.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';

/**
 * @typedef {object} Patterns
 * @property {string} folder that they start from
 * @property {string[]} list
 */

/**
 * @param {string} folder
 * @param {string} pattern
 * @returns {string[] | undefined} from that folder; undefined for a plain name
 */
export function matchesOf(folder, pattern) {
  if (!isDynamicPattern(pattern) || existsSync(path.resolve(folder, pattern))) return undefined;
  return globSync(pattern, { cwd: folder, expandDirectories: false }).sort();
}

/**
 * They are looked up for each build, since a revision or a save may add a file or remove one.
 * @param {Patterns} patterns
 */
export function matchingFiles({ folder, list }) {
  const names = new Set(list.flatMap((pattern) => matchesOf(folder, pattern) ?? pattern));
  return [...names].map((name) => (folder === process.cwd() ? name : path.resolve(folder, name)));
}
