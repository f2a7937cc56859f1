// A git revision of the user's sources, as a private copy in the cache.

import { constants, existsSync, lstatSync, realpathSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digest, digestFile, listFiles } from '../cache/digest.js';
import { cachePath, markUsed, withLock } from '../cache/entries.js';
import { remove, statusesBelow } from '../cache/folder-copy.js';
import { signatureOf } from '../cache/input-states.js';
import { languageOf } from '../toolchain/languages.js';
import { git, recordsOf, repositoryOf, trackedFiles } from './git.js';

/** @typedef {{sources: string[], data?: string[], log: import('../cache/entries.js').Log}} Request */

/**
 * @typedef {object} Revision
 * @property {string} name as the user wrote it
 * @property {string} commit the full hash
 * @property {string} repository the top of the user's working tree
 */

/**
 * A revision's files.
 * @typedef {object} Checkout
 * @property {Revision} revision
 * @property {string} folder stands for the top of the working tree
 * @property {string[]} lent its copies of files that git does not track
 * @property {(given: string) => string} locate where the revision has, or would have, this path
 * @property {(file: string) => boolean} supersedes whether this is the working tree's version of a
 *   file that git tracks
 */

const HEADER = /\.(h|hh|hpp|hxx|inc|inl|ipp)$/i;
const SUBMODULE_MODE = '160000';

/** @type {Set<string>} a bisection would otherwise repeat them for every commit */
const notesGiven = new Set();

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
  const shallow = (await git(repository, ['rev-parse', '--is-shallow-repository'])) === 'true';
  throw new UserError(
    `unknown revision '${name}': ${repository} has no such commit, branch or tag; ` +
      (shallow ? 'this clone is shallow, so fetch it first' : 'check the name, or fetch it'),
  );
}

/**
 * The path from the top of the working tree. Links are followed only as far as the tree, since those
 * inside it may lead elsewhere in another revision.
 * @param {string} repository
 * @param {string} given
 * @returns {string | undefined} nothing for a path outside
 */
function pathInside(repository, given) {
  const parts = path.resolve(given).split(path.sep);
  for (let count = 1; count <= parts.length; count++) {
    const start = parts.slice(0, count).join(path.sep) || path.sep;
    if (!existsSync(start)) break;
    const inside = path.relative(repository, realpathSync(start));
    if (inside.split(path.sep)[0] !== '..') return path.join(inside, ...parts.slice(count));
  }
  return undefined;
}

/**
 * Writes a commit's files through an index of our own. An archive would leave out those that are
 * marked export-ignore, as benchmarks often are, and a worktree would be entered in the repository.
 * @param {string} repository
 * @param {string} commit
 * @param {string} folder
 * @param {string} index a path for git's use
 */
async function writeCommit(repository, commit, folder, index) {
  const options = {
    env: { GIT_INDEX_FILE: index },
    failure: `${repository}: cannot read commit ${commit}; fetch it there`,
  };
  await mkdir(folder, { recursive: true });
  await git(repository, ['read-tree', '--no-recurse-submodules', commit], options);
  const entries = recordsOf(await git(repository, ['ls-files', '-z', '--stage'], options));
  await git(repository, [`--work-tree=${folder}`, 'checkout-index', '--all'], options);
  await rm(index);
  for (const entry of entries.filter((each) => each.startsWith(SUBMODULE_MODE))) {
    const name = entry.slice(entry.indexOf('\t') + 1);
    const submodule = path.join(repository, name);
    if (!existsSync(path.join(submodule, '.git'))) continue;
    await writeCommit(submodule, entry.split(' ')[1], path.join(folder, name), index);
  }
}

/**
 * The files that a request names one by one, which may be newer than any revision: a benchmark that
 * was written to hunt a slowdown, the headers beside it, and downloaded data.
 * @param {Request} request
 * @param {(given: string) => boolean} isUntracked
 */
async function untrackedInputs({ sources, data = [] }, isUntracked) {
  const files = sources.filter((source) => languageOf(source) && isUntracked(source));
  for (const folder of new Set(files.map((file) => path.dirname(file)))) {
    const headers = (await readdir(folder)).filter((name) => HEADER.test(name));
    files.push(...headers.map((name) => path.join(folder, name)));
  }
  return [...files, ...data.flatMap((entry) => listFiles('.', entry))].filter(isUntracked);
}

/**
 * Fills `place`, unless `folder` in it is still as that left it. `__FILE__` leads a benchmark there.
 * @param {string} place
 * @param {string} folder
 * @param {() => Promise<void>} fill
 */
async function fillUnlessIntact(place, folder, fill) {
  const record = path.join(place, 'state');
  const state = () => digest(statusesBelow(folder).map(signatureOf));
  if (existsSync(record) && (await readFile(record, 'utf8')) === state()) return;
  remove(place);
  await fill();
  await writeFile(record, state());
}

/**
 * @param {Revision} revision
 * @param {Request} request
 * @returns {Promise<Checkout>}
 */
export async function checkOut(revision, request) {
  const { repository, commit } = revision;
  const inside = (/** @type {string} */ given) => pathInside(repository, given);
  const files = await trackedFiles(repository);
  const tracked = new Set(['.']);
  for (let name of files) for (; !tracked.has(name); name = path.dirname(name)) tracked.add(name);
  const lent = (await untrackedInputs(request, (given) => !tracked.has(inside(given) ?? '.'))).map(
    (given) => inside(given) ?? '',
  );
  for (const name of lent.filter(languageOf).filter((each) => !notesGiven.has(each))) {
    notesGiven.add(name);
    request.log(`note: git does not track ${name}, so a revision that lacks it gets today's`);
  }
  const submodules = [...tracked].filter((name) => existsSync(path.join(repository, name, '.git')));
  const contents = lent.map((name) => digestFile(path.join(repository, name)));
  const place = cachePath(
    'revisions',
    digest(repository, commit, lent, contents, submodules.sort()),
  );
  const tree = path.join(place, 'tree');
  const folder = path.join(tree, path.basename(repository));
  const fill = async () => {
    await writeCommit(repository, commit, folder, path.join(place, 'index'));
    const copied = lent.filter(
      (name) => !lstatSync(path.join(folder, name), { throwIfNoEntry: false }),
    );
    for (const name of copied) {
      await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await copyFile(
        path.join(repository, name),
        path.join(folder, name),
        constants.COPYFILE_FICLONE,
      );
    }
    await writeFile(path.join(place, 'lent.json'), JSON.stringify(copied));
  };
  await markUsed(place);
  await withLock(place, request.log, () => fillUnlessIntact(place, tree, fill));
  /** @type {string[]} */
  const copied = JSON.parse(await readFile(path.join(place, 'lent.json'), 'utf8'));
  return {
    revision,
    folder,
    lent: copied.map((name) => realpathSync(path.join(folder, name))),
    locate(given) {
      const name = inside(given);
      const isVersioned = name && (tracked.has(name) || existsSync(path.join(folder, name)));
      return isVersioned ? path.join(folder, name) : path.resolve(given);
    },
    supersedes: (file) => file.startsWith(repository + path.sep) && tracked.has(inside(file) ?? ''),
  };
}

/**
 * An absolute path in a source or in CXXFLAGS leads past the copy, and would pass today's code off
 * as the revision's.
 * @param {Checkout} checkout
 * @param {string[]} files what the build has read outside the cache
 * @param {string[]} [data] as given; it is no code
 */
export function refuseStrayInputs({ revision, supersedes }, files, data = []) {
  const isData = (/** @type {string} */ file) =>
    data.some((entry) => (file + path.sep).startsWith(path.resolve(entry) + path.sep));
  const stray = files.find((file) => supersedes(file) && !isData(file));
  if (!stray) return;
  throw new UserError(
    `${stray}: the build of revision '${revision.name}' has read this file of the working tree; ` +
      'reach it by a relative path, or by an -I flag after --',
  );
}
