// What the copies of a project hold. A file's copy has the original's absolute path, below `source`.

import fs from 'node:fs';
import path from 'node:path';
import { cachePath } from '../../cache/entries.js';
import { entriesOf, layOut } from '../../cache/folder-copy.js';
import { statusOf } from '../../cache/input-states.js';
import { isBelow } from '../../inputs/host-files.js';
import { isGoogleBenchmark, standIn } from './stand-in.js';

/** @import {Layout, Rules} from '../../cache/folder-copy.js' */

/** git describe needs none of these, and with them git submodule would reach the originals. */
const UNWANTED_OF_GIT = /^\.git\/(modules|worktrees|lfs|logs|hooks)$/;
/** @type {Layout} */
const NOTHING = new Map();

/** @param {string} original */
export const placeOf = (original) => path.join('source', original, '.');

/** @type {(link: string, target: string) => {link: string}} */
const linkBetween = (link, target) => ({ link: path.relative(path.dirname(link), target) || '.' });

/**
 * With every link followed, as far as the folders exist.
 * @param {string} folder
 * @returns {string}
 */
function realFolder(folder) {
  if (statusOf(folder)) return fs.realpathSync.native(folder);
  return path.join(realFolder(path.dirname(folder)), path.basename(folder));
}

/**
 * What a link names, by a path with no link among its folders.
 * @param {string} link
 */
function targetOf(link) {
  const text = fs.readlinkSync(link);
  const target = path.isAbsolute(text) ? text : `${path.dirname(link)}/${text}`;
  return path.join(realFolder(path.dirname(target)), path.basename(target));
}

/**
 * Adds a folder and those above it, with links to all else in them, so that a path with .. works.
 * @param {Layout} layout
 * @param {string} folder
 */
function addSurroundings(layout, folder) {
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

/**
 * git reads the original's objects, and writes its own.
 * @param {string} objects
 * @returns {Layout}
 */
function borrowing(objects) {
  return new Map()
    .set('', { folder: true })
    .set('info', { folder: true })
    .set('info/alternates', { text: `${objects}\n` });
}

/**
 * @param {string} root
 * @param {string} prefix
 * @param {import('./stand-in.js').Submodule[]} submodules
 * @returns {Rules['exception']}
 */
function exceptionsIn(root, prefix, submodules) {
  const [git, cache] = [path.join(root, '.git'), realFolder(cachePath())];
  return (original, isFile) => {
    if (original.endsWith('/.git'))
      return original === git && fs.lstatSync(git).isDirectory() ? undefined : NOTHING;
    if (isFile) return undefined;
    const relative = path.relative(root, original);
    if (original === cache || UNWANTED_OF_GIT.test(relative)) return NOTHING;
    if (relative === '.git/objects') return borrowing(original);
    const isReplaced =
      relative && !relative.startsWith('.git/') && isGoogleBenchmark(original, submodules);
    return isReplaced ? standIn(prefix, original) : undefined;
  };
}

/**
 * For a build: the project, all that its links lead to, and twintick in place of Google Benchmark.
 * @param {string} root a real path
 * @param {string} prefix of twintick's package
 * @param {import('./stand-in.js').Submodule[]} submodules
 * @returns {{layout: Layout, isOwn: (place: string) => boolean}} `isOwn` is false around the project
 */
export function layoutToBuild(root, prefix, submodules) {
  const roots = new Set([root]);
  /** @type {(file: string) => boolean} */
  const isCopied = (file) => roots.has(file) || (file !== path.sep && isCopied(path.dirname(file)));
  /** @type {Rules} */
  const rules = {
    exception: exceptionsIn(root, prefix, submodules),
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
  const layout = new Map([...around, ...own]);
  standIn(prefix).forEach((entry, below) => layout.set(path.join('stand-in', below), entry));
  return {
    layout,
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
  const parts = placeOf(root).split(path.sep);
  /** @type {Layout} */
  const layout = new Map(
    parts.map((_, at) => [parts.slice(0, at + 1).join('/'), { folder: true }]),
  );
  for (const place of places) layOut(layout, place, path.join(built, place), rules);
  return layout;
}
