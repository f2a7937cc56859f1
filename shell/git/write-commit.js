// Checks a commit out into a repository of its own, which borrows from the user's. An archive would
// have no history, and a linked worktree would be entered in the user's repository.

import fs from 'node:fs';
import path from 'node:path';
import { FolderCopy } from '../cache/folder-copy.js';
import { borrowedGit } from './borrowed.js';
import { git, isShallow, recordsOf } from './git.js';
import { pointersIn, replacePointers } from './lfs.js';

/**
 * Those in the index of `folder` that the user has checked out.
 * @param {string} top of the user's working tree
 * @param {string} folder
 */
async function submodulesIn(top, folder) {
  return recordsOf(await git(folder, ['ls-files', '-z', '--stage'])).flatMap((entry) => {
    const [, commit, name] = /^160000 (\w+) \d\t(.*)/s.exec(entry) ?? [];
    return name && fs.existsSync(path.join(top, name, '.git')) ? { commit, name } : [];
  });
}

/**
 * What a checkout of the commit depends on, and may change while the commit stays.
 * @param {string} top
 * @param {string} [commit]
 * @returns {Promise<unknown[]>}
 */
export async function circumstancesOf(top, commit) {
  const submodules = await submodulesIn(top, top);
  return Promise.all([
    pointersIn(top),
    commit && git(top, ['for-each-ref', '--merged', commit, 'refs/tags']),
    commit && git(top, ['rev-list', '--count', commit, '--']),
    ...submodules.map(async ({ name }) => [name, await circumstancesOf(path.join(top, name))]),
  ]);
}

/**
 * What the user's repository lacks, as a partial clone or a submodule may, is fetched into the new one.
 * @param {string} top of the user's working tree
 * @param {string} commit
 * @param {string} folder new or empty
 * @param {string} record a path for this function's use
 */
export async function writeCommit(top, commit, folder, record) {
  const layout = borrowedGit(top);
  layout.delete('index');
  await new FolderCopy(path.join(folder, '.git'), record).update(layout);
  const options = {
    failure: `${top}: cannot read commit ${commit}; fetch it there`,
    env: { GIT_NO_LAZY_FETCH: '0', GIT_LFS_SKIP_SMUDGE: '1', GIT_DIR: '.git' },
  };
  const inCopy = (/** @type {string[]} */ ...args) => git(folder, args, options);
  await inCopy('cat-file', '-e', commit).catch(async () => {
    const depth = (await isShallow(top)) ? ['--depth=1'] : [];
    await inCopy('fetch', '--quiet', '--no-recurse-submodules', ...depth, 'origin', commit);
  });
  await inCopy('update-ref', '--no-deref', 'HEAD', commit);
  await inCopy('read-tree', '--reset', '-u', '--no-recurse-submodules', commit);
  await replacePointers(top, folder);
  for (const { name, commit } of await submodulesIn(top, folder))
    await writeCommit(path.join(top, name), commit, path.join(folder, name), record);
}
