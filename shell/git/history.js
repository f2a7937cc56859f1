// The commit that a name stands for, and those that a bisection or a history goes along.

import { UserError } from '../../portable/errors.js';
import { git, isShallow, repositoryOf } from './git.js';

/** @import {Commit} from '../../portable/types.js' */
/** @import {Revision} from './checkout.js' */

/**
 * @param {string} name
 * @param {string} entry a file or folder of the repository
 * @returns {Promise<Revision>}
 */
export async function resolveRevision(name, entry) {
  const repository = await repositoryOf(entry);
  const resolve = (/** @type {string} */ text) =>
    git(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', text]);
  // In two steps, since a suffix would become part of a search such as :/text.
  const commit = await resolve(name)
    .then((object) => resolve(`${object}^{commit}`))
    .catch(() => '');
  if (/^[0-9a-f]+$/.test(commit)) return { name, commit, repository };
  const shallow = await isShallow(repository);
  throw new UserError(
    `unknown revision '${name}': ${repository} has no such commit, branch or tag; ` +
      (shallow ? 'this clone is shallow, so fetch it first' : 'check the name, or fetch it'),
  );
}

/**
 * One line of descent, by first parents wherever those lead to the older commit.
 * @param {string} repository
 * @param {string} oldest a full hash
 * @param {string} newest
 * @returns {Promise<Commit[] | undefined>} from the one to the other; nothing if there is no line
 */
async function lineOfCommits(repository, oldest, newest) {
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
 * @param {Revision} good
 * @param {Revision} bad
 * @param {string[]} [options] that named the two
 * @returns {Promise<Commit[]>} from the one to the other
 */
export async function commitsBetween(good, bad, options = ['--good', '--bad']) {
  const { repository } = good;
  const line = await lineOfCommits(repository, good.commit, bad.commit);
  if (line) return line;
  const problem = `${options[0]} '${good.name}' is not an ancestor of ${options[1]} '${bad.name}'`;
  if (await lineOfCommits(repository, bad.commit, good.commit))
    throw new UserError(`${problem}; swap them`);
  throw new UserError(
    (await isShallow(repository))
      ? `${problem} in this shallow clone; get the commits between them with git fetch --unshallow`
      : `${problem}; start from their merge base`,
  );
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
