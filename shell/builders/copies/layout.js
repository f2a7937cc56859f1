// What the copies of a project hold.

import fs from 'node:fs';
import path from 'node:path';
import { cachePath } from '../../cache/entries.js';
import { layOut } from '../../cache/folder-copy.js';
import { statusOf } from '../../cache/input-states.js';
import {
  addFolders,
  addSurroundings,
  linkBetween,
  placeOf,
  realFolder,
  targetOf,
} from '../../cache/surroundings.js';
import { borrowedGit } from '../../git/borrowed.js';
import { folderWithGit } from '../../git/git.js';
import { isBelow } from '../../inputs/host-files.js';

/** @import {Layout, Rules} from '../../cache/folder-copy.js' */

/** @type {Layout} */
const NOTHING = new Map();

/**
 * For a build: the project and all that its links lead to, and apart from that the folders around.
 * @param {string} root a real path
 * @param {(folder: string) => Layout | undefined} replace gives what takes a folder's place
 * @returns {{own: Layout, around: Layout, isOwn: (place: string) => boolean}}
 */
export function layoutToBuild(root, replace) {
  const cache = realFolder(cachePath());
  const roots = new Set([root]);
  /** @type {(file: string) => boolean} */
  const isCopied = (file) => roots.has(file) || (file !== path.sep && isCopied(path.dirname(file)));
  /** @type {Rules} */
  const rules = {
    exception(original, isFile) {
      if (original.endsWith('/.git')) return borrowedGit(path.dirname(original));
      if (isFile || original === root) return undefined;
      return original === cache ? NOTHING : replace(original);
    },
    link(link) {
      const target = targetOf(link);
      const status = statusOf(target);
      const isDevice = status && !status.isFile() && !status.isDirectory();
      if (isDevice) return { link: target };
      // A folder above the project is there already, as its surroundings.
      if (!isBelow(target, root) && !isCopied(target)) roots.add(target);
      return linkBetween(link, target);
    },
  };
  /** @type {Layout[]} */
  const [around, own] = [new Map(), new Map()];
  for (const each of roots) {
    addSurroundings(around, path.dirname(each));
    layOut(own, placeOf(each), each, rules);
  }
  // The project may be a part of its repository. Somebody else's, as in /tmp, is not to be trusted.
  const git = path.join(folderWithGit(root) ?? root, '.git');
  if (!isCopied(git) && statusOf(git)?.uid === statusOf(root)?.uid)
    layOut(around, placeOf(git), git, rules);
  return {
    own,
    around,
    isOwn: (place) => isCopied(path.join(path.sep, path.relative('source', place))),
  };
}

/**
 * For a benchmark: the project and its build tree as the build has left them, and no way out.
 * @param {string} root
 * @param {string} built where that copy is now
 * @param {string} stage where it was built
 */
export function layoutToRun(root, built, stage) {
  const places = [placeOf(root), 'build'];
  /** @type {Rules} */
  const rules = {
    settled: true,
    exception: (file) => (file.endsWith('/.git') ? NOTHING : undefined),
    link(file) {
      const link = path.join(stage, path.relative(built, file));
      const target = path.resolve(path.dirname(link), fs.readlinkSync(file));
      const staysInside = places.some((place) => isBelow(path.join(stage, place), target));
      return staysInside ? linkBetween(link, target) : undefined;
    },
  };
  /** @type {Layout} */
  const layout = new Map();
  addFolders(layout, placeOf(root));
  for (const place of places) layOut(layout, place, path.join(built, place), rules);
  return layout;
}
