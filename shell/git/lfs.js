// Git LFS. A revision has a file's contents where the working tree has them, and else its pointer, so
// that both sides read the same kind of file and nothing is downloaded that the user did without.

import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { markUsed } from '../cache/entries.js';
import { statusOf } from '../cache/input-states.js';
import { git, lfsStorage, recordsOf } from './git.js';

const LARGEST_POINTER_BYTES = 1024;
/** The user's own may say to skip some files, or to go on without them. */
const SETTINGS = [
  'filter.lfs.process=git-lfs filter-process',
  'filter.lfs.required=true',
  'lfs.fetchinclude=',
  'lfs.fetchexclude=',
  'lfs.skipdownloaderrors=false',
];

/** @param {string} top */
const lfsFiles = async (top) => recordsOf(await git(top, ['ls-files', '-z', ':(attr:filter=lfs)']));

/**
 * The files of a working tree that are mere pointers.
 * @param {string} top
 */
export async function pointersIn(top) {
  return (await lfsFiles(top)).filter((name) => {
    const status = statusOf(path.join(top, name));
    const isSmall = status?.isFile() && status.size <= LARGEST_POINTER_BYTES;
    return (
      isSmall && /^version \S+\n[^]*oid sha256:/.test(fs.readFileSync(path.join(top, name), 'utf8'))
    );
  });
}

/**
 * @param {string} top of the user's working tree
 * @param {string} folder a checkout of it that has only pointers
 */
export async function replacePointers(top, folder) {
  const names = await lfsFiles(folder);
  if (!names.length) return;
  const pointers = new Set(await pointersIn(top));
  const wantsOthers = !pointers.size && which.sync('git-lfs', { nothrow: true });
  const wanted = names.filter((name) =>
    statusOf(path.join(top, name)) ? !pointers.has(name) : wantsOthers,
  );
  if (!wanted.length) return;
  await markUsed(lfsStorage());
  for (const name of wanted) fs.rmSync(path.join(folder, name));
  await git(folder, ['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD'], {
    failure: `${top}: Git LFS cannot get a revision's files; run git lfs fetch for it there`,
    env: { GIT_LFS_SKIP_SMUDGE: '0', GIT_LFS_SKIP_DOWNLOAD_ERRORS: '0' },
    settings: SETTINGS,
  });
}
