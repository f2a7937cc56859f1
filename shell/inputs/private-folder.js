// Where a native program works that has no copy of a project: in a copy of its bundle's data, or
// else of the working folder.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { cachePath, markUsed } from '../cache/entries.js';
import { fileEntry, FolderCopy, layOut, remove } from '../cache/folder-copy.js';
import { statusOf } from '../cache/input-states.js';
import { addFolders, linkBetween, placeOf, realFolder } from '../cache/surroundings.js';
import { isBelow } from './host-files.js';

/** @import {Layout} from '../cache/folder-copy.js' */
/** @import {Bundle} from '../files.js' */

const MAX_FILES = 50_000;
const MAX_GIB = 4;
const NO_INPUTS = /\/(\.git|node_modules|twintick-results)$/;

/**
 * The relative paths among a program's arguments that lead to something.
 * @param {{arguments: string[]}[]} rows
 * @param {string} folder that they start from
 */
export function pathsNamedBy(rows, folder) {
  const words = rows.flatMap((row) => row.arguments);
  const candidates = words.flatMap((word) => [word, word.replace(/^-[^=]*=/, '')]);
  const isThere = (/** @type {string} */ name) => {
    const status = statusOf(path.resolve(folder, name));
    return (
      status?.isFile() || (status?.isDirectory() && !isBelow(path.resolve(folder, name), folder))
    );
  };
  return [...new Set(candidates)].filter((name) => name && !path.isAbsolute(name) && isThere(name));
}

/**
 * With what the arguments name beside it.
 * @param {Bundle} bundle
 */
function workingFolderLayout({ manifest }) {
  const root = fs.realpathSync('.');
  const cache = realFolder(cachePath());
  let [files, bytes] = [0, 0];
  /** @type {import('../cache/folder-copy.js').Rules} */
  const rules = {
    settled: true,
    exception(file, isFile) {
      bytes += isFile ? (statusOf(file)?.size ?? 0) : 0;
      if (++files > MAX_FILES || bytes > MAX_GIB * 2 ** 30) {
        throw new UserError(
          `${root}: a program works in a copy of this folder, which may hold ${MAX_GIB} GiB in ` +
            `${MAX_FILES} files; name what it reads with --data, or run it from a smaller folder`,
        );
      }
      return NO_INPUTS.test(file) || file === cache ? new Map() : undefined;
    },
    link(link) {
      if (!statusOf(link)) return undefined;
      const target = fs.realpathSync(link);
      if (isBelow(root, target)) return linkBetween(link, target);
      return statusOf(target)?.isFile() ? fileEntry(target, true) : { link: target };
    },
  };
  const rows = manifest.suites.flatMap(({ program }) => program?.rows ?? []);
  const named = pathsNamedBy(rows, root).map((name) => path.resolve(root, name));
  /** @type {Layout} */
  const layout = new Map();
  for (const original of [root, ...named.filter((each) => !isBelow(root, each))]) {
    addFolders(layout, placeOf(path.dirname(original)));
    layOut(layout, placeOf(original), original, rules);
  }
  return { layout, cwd: placeOf(root) };
}

/**
 * @param {string} folder of a bundle
 * @param {NonNullable<Bundle['manifest']['data']>} data
 */
function dataLayout(folder, data) {
  /** A manifest may come from anybody. @param {string} place */
  const inside = (place) => path.join('/', place).slice(1) || 'data';
  /** @type {Layout} */
  const layout = new Map();
  addFolders(layout, inside(data.cwd));
  for (const file of data.files.filter((each) => !path.isAbsolute(each.path))) {
    addFolders(layout, path.dirname(inside(file.file)));
    layout.set(inside(file.file), fileEntry(path.join(folder, inside(file.file)), true));
  }
  return { layout, cwd: inside(data.cwd) };
}

/** Programs run one at a time, so all of them share it. @type {{top: string, copy: FolderCopy}=} */
let shared;

function sharedCopy() {
  if (shared) return shared;
  fs.mkdirSync(cachePath('held'), { recursive: true });
  const home = fs.mkdtempSync(cachePath('held', 'twintick-bundle-'));
  process.once('exit', () => remove(home));
  markUsed(home);
  const top = path.join(home, 'copy');
  return (shared = { top, copy: new FolderCopy(top, path.join(home, 'copy.json')) });
}

/** @type {WeakMap<Bundle, {layout: Layout, cwd: string}>} */
const layouts = new WeakMap();

/**
 * @param {Bundle} bundle
 * @param {import('../../portable/types.js').Action} launch
 * @returns {Pick<import('../files.js').WorkingCopies, 'lend' | 'enter' | 'nameInProject'> | undefined}
 *   nothing if that needs none
 */
export function privateFolderFor(bundle, { suite, variant }) {
  const { suites, data } = bundle.manifest;
  const isProgram = variant === 'native' && suites.find(({ name }) => name === suite)?.program;
  if (!isProgram || (bundle.copies?.has(variant) && !data)) return undefined;
  return {
    async lend(log) {
      const wanted =
        layouts.get(bundle) ??
        (data ? dataLayout(bundle.folder, data) : workingFolderLayout(bundle));
      layouts.set(bundle, wanted);
      const { top, copy } = sharedCopy();
      await copy.restore(wanted.layout, (amount) => log(`Copying a program's files: ${amount}`));
      const written = () => copy.writtenBelow(wanted.cwd);
      return { name: '', folder: path.join(top, wanted.cwd), written, giveBack() {} };
    },
    enter() {},
    nameInProject: (file) => file,
  };
}
