// A `.git` folder for a copy of a working tree. Through it git sees the original's history and
// settings, and whatever git writes or fetches stays in the copy.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, layOut } from '../cache/folder-copy.js';
import { statusOf } from '../cache/input-states.js';
import { lfsStorage } from './git.js';

/** @import {Layout} from '../cache/folder-copy.js' */

/** The last has the keys without which that filter checks nothing out. */
const COPIED = /^(HEAD|index|sharedindex\..*|refs|packed-refs|reftable|shallow|info|git-crypt)$/;
const FORMAT = /^\s*(objectformat|refstorage|partialclone)\s*=.*/gim;

/** @param {string} file */
const textOf = (file) => (statusOf(file)?.isFile() ? fs.readFileSync(file, 'utf8').trimEnd() : '');

/** @param {string} value */
const quoted = (value) => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/**
 * The original is included, since a copy would put its credentials into the cache. git takes neither
 * the format nor `core.worktree`, which leads to the user's files, from an included file.
 * @param {string} original
 */
const configOver = (original) => `[include]
path = ${quoted(original)}
[core]
repositoryformatversion = 1
bare = false
sparseCheckout = false
fsmonitor = false
hooksPath = /dev/null
[maintenance]
auto = false
[lfs]
storage = ${quoted(lfsStorage())}
[extensions]
${textOf(original).match(FORMAT)?.join('\n') ?? ''}
`;

/**
 * @param {string} top of a working tree: a main one, a linked one or a submodule's
 * @returns {Layout} empty if it has no repository
 */
export function borrowedGit(top) {
  const own = path.resolve(top, textOf(path.join(top, '.git')).replace('gitdir: ', '') || '.git');
  const common = path.resolve(own, textOf(path.join(own, 'commondir')));
  /** @type {Layout} */
  const layout = new Map();
  if (!statusOf(path.join(own, 'HEAD'))) return layout;
  // CMake modules read refs beside HEAD, so the two folders become one. Two reftables cannot.
  const shared = own !== common && statusOf(path.join(own, 'reftable')) ? 'common' : '';
  for (const folder of [
    '',
    shared,
    path.join(shared, 'objects'),
    path.join(shared, 'objects/info'),
  ])
    layout.set(folder, { folder: true });
  if (shared) layout.set('commondir', { text: shared });
  const rules = { link: () => undefined, exception: () => undefined };
  for (const [from, to] of new Map([[common, shared]]).set(own, '')) {
    for (const { name } of entriesOf(from).filter((each) => COPIED.test(each.name))) {
      const original = path.join(from, name);
      layOut(layout, path.join(to, name), original, rules, statusOf(original));
    }
  }
  return layout
    .set(path.join(shared, 'config'), { text: configOver(path.join(common, 'config')) })
    .set(path.join(shared, 'objects/info/alternates'), { text: `${common}/objects\n` });
}
