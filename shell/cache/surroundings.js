// The folders around a copy. A file's copy has the original's absolute path, below `source`.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from './folder-copy.js';
import { statusOf } from './input-states.js';

/** @import {Layout} from './folder-copy.js' */

/** @param {string} original */
export const placeOf = (original) => path.join('source', original, '.');

/** @type {(link: string, target: string) => {link: string}} */
export const linkBetween = (link, target) => ({
  link: path.relative(path.dirname(link), target) || '.',
});

/**
 * With every link followed, as far as the folders exist.
 * @param {string} folder
 * @returns {string}
 */
export function realFolder(folder) {
  if (statusOf(folder)) return fs.realpathSync.native(folder);
  return path.join(realFolder(path.dirname(folder)), path.basename(folder));
}

/**
 * What a link names, by a path with no link among its folders.
 * @param {string} link
 */
export function targetOf(link) {
  const text = fs.readlinkSync(link);
  const target = path.isAbsolute(text) ? text : `${path.dirname(link)}/${text}`;
  return path.join(realFolder(path.dirname(target)), path.basename(target));
}

/**
 * Adds a place and those above it, as folders with nothing else in them.
 * @param {Layout} layout
 * @param {string} place relative
 */
export function addFolders(layout, place) {
  if (place === '.' || layout.has(place)) return;
  addFolders(layout, path.dirname(place));
  layout.set(place, { folder: true });
}

/**
 * Adds a folder and those above it, with links to all else in them, so that a path with .. works.
 * @param {Layout} layout
 * @param {string} folder
 */
export function addSurroundings(layout, folder) {
  if ('folder' in (layout.get(placeOf(folder)) ?? {})) return;
  if (folder !== path.sep) addSurroundings(layout, path.dirname(folder));
  layout.set(placeOf(folder), { folder: true });
  for (const entry of entriesOf(folder).filter(({ name }) => name !== '.git')) {
    const original = path.join(folder, entry.name);
    // It may be another way into the project.
    const isAlias = entry.isSymbolicLink() && statusOf(original);
    layout.set(
      placeOf(original),
      isAlias ? linkBetween(original, targetOf(original)) : { link: original },
    );
  }
}
