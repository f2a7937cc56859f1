// The commits that a bisection searches.

import { git } from './git.js';

/** @import {Commit} from '../../portable/types.js' */

/**
 * One line of descent, by first parents wherever those lead to the older commit.
 * @param {string} repository
 * @param {string} oldest a full hash
 * @param {string} newest
 * @returns {Promise<Commit[] | undefined>} from the one to the other; nothing if there is no line
 */
export async function lineOfCommits(repository, oldest, newest) {
  const list = (/** @type {string[]} */ ...range) =>
    git(repository, ['rev-list', '--format=%P%x00%s', ...range, '--']);
  const listings = await Promise.all([
    list('--ancestry-path', `${oldest}..${newest}`),
    list('--max-count=1', oldest),
  ]);
  const entries = listings.join('\n').matchAll(/^commit (\w+)\n([\w ]*)\0([^\n]*)/gm);
  const known = new Map(
    [...entries].map(([, hash, parents, subject]) => [hash, { hash, parents, subject }]),
  );
  const line = [];
  for (let commit = known.get(newest); commit;) {
    line.push({ hash: commit.hash, subject: commit.subject });
    commit = known.get(commit.parents.split(' ').find((parent) => known.has(parent)) ?? '');
  }
  return line.length ? line.reverse() : undefined;
}

/**
 * The commits that a merge of two parents brought in, from where they left the other parent's line.
 * @param {string} repository
 * @param {string} merge
 * @param {string} parent the one that was merged into
 */
export async function mergedBranch(repository, merge, parent) {
  const parents = (await git(repository, ['rev-parse', `${merge}^@`])).split('\n');
  if (parents.length !== 2) return undefined;
  const [tip] = parents.filter((each) => each !== parent);
  const fork = await git(repository, ['merge-base', parent, tip]).catch(() => '');
  return fork && fork !== tip ? lineOfCommits(repository, fork, tip) : undefined;
}
