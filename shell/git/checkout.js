// A git revision of the user's sources, as a private copy in the cache.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digest, digestFile, listFiles } from '../cache/digest.js';
import { cachePath, markUsed, withLock } from '../cache/entries.js';
import { FolderCopy, remove, statusesBelow } from '../cache/folder-copy.js';
import { InputStates, signatureOf, statusOf } from '../cache/input-states.js';
import { addSurroundings, placeOf, realFolder } from '../cache/surroundings.js';
import { isScript, languageOf } from '../toolchain/languages.js';
import { git, recordsOf } from './git.js';
import { circumstancesOf, writeCommit } from './write-commit.js';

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

/** @param {string} file */
const isCode = (file) => languageOf(file) || isScript(file);

/** @type {Set<string>} a bisection would otherwise repeat them for every commit */
const notesGiven = new Set();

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
    if (!fs.existsSync(start)) break;
    const inside = path.relative(repository, fs.realpathSync(start));
    if (inside.split(path.sep)[0] !== '..') return path.join(inside, ...parts.slice(count));
  }
  return undefined;
}

/**
 * The files that a request names one by one, which may be newer than any revision: a benchmark that
 * was written to hunt a slowdown, the headers beside it, and downloaded data.
 * @param {Request} request
 * @param {(given: string) => boolean} isUntracked
 */
function untrackedInputs({ sources, data = [] }, isUntracked) {
  const files = sources.filter((source) => isCode(source) && isUntracked(source));
  for (const folder of new Set(files.map((file) => path.dirname(file)))) {
    const headers = fs.readdirSync(folder).filter((name) => HEADER.test(name));
    files.push(...headers.map((name) => path.join(folder, name)));
  }
  return [...files, ...data.flatMap((entry) => listFiles('.', entry))].filter(isUntracked);
}

/**
 * The node_modules folders in which scripts find their packages. A revision gets links to them.
 * @param {(string | undefined)[]} scripts from the top of the working tree
 * @param {string} repository
 */
function installedFor(scripts, repository) {
  const above = scripts.flatMap((script) =>
    (script?.split(path.sep) ?? []).map((_, at, parts) =>
      path.join(...parts.slice(0, at), 'node_modules'),
    ),
  );
  return [...new Set(above)].filter((name) => statusOf(path.join(repository, name))).sort();
}

/**
 * Fills `folder`, unless it is still as that left it. `__FILE__` leads a benchmark there.
 * @param {string} folder
 * @param {string} record
 * @param {() => Promise<string[]>} fill
 * @returns {Promise<string[]>} what `fill` gave, now or then
 */
async function fillUnlessIntact(folder, record, fill) {
  const state = () => digest(statusesBelow(folder).map(signatureOf));
  const [then, ...kept] = fs.existsSync(record) ? fs.readFileSync(record, 'utf8').split('\0') : [];
  if (then === state()) return kept;
  remove(folder);
  const given = await fill();
  fs.writeFileSync(record, [state(), ...given].join('\0'));
  return given;
}

/**
 * @param {Revision} revision
 * @param {Request} request
 * @returns {Promise<Checkout>}
 */
export async function checkOut(revision, request) {
  const { repository, commit } = revision;
  const inside = (/** @type {string} */ given) => pathInside(repository, given);
  const files = recordsOf(await git(repository, ['ls-files', '-z', '--recurse-submodules']));
  const tracked = new Set(['.']);
  for (let name of files) for (; !tracked.has(name); name = path.dirname(name)) tracked.add(name);
  const lent = untrackedInputs(request, (given) => !tracked.has(inside(given) ?? '.')).map(
    (given) => inside(given) ?? '',
  );
  for (const name of lent.filter(isCode).filter((each) => !notesGiven.has(each))) {
    notesGiven.add(name);
    request.log(`note: git does not track ${name}, so a revision that lacks it gets today's`);
  }
  const packages = installedFor(request.sources.filter(isScript).map(inside), repository);
  const contents = lent.map((name) => digestFile(path.join(repository, name)));
  const circumstances = await circumstancesOf(repository, commit);
  const place = cachePath(
    'revisions',
    digest(repository, commit, lent, contents, circumstances, ...packages),
  );
  const folder = path.join(place, placeOf(repository));
  const fill = async () => {
    await writeCommit(repository, commit, folder, path.join(place, 'git.json'));
    const copied = lent.filter(
      (name) => !fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false }),
    );
    for (const name of copied) {
      const copy = path.join(folder, name);
      fs.mkdirSync(path.dirname(copy), { recursive: true });
      fs.copyFileSync(path.join(repository, name), copy, fs.constants.COPYFILE_FICLONE);
    }
    for (const name of packages.filter((each) => !fs.existsSync(path.join(folder, each)))) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.symlinkSync(path.join(repository, name), path.join(folder, name));
    }
    return copied;
  };
  await markUsed(place);
  const copied = await withLock(place, request.log, async () => {
    const layout = new Map();
    addSurroundings(layout, path.dirname(repository));
    layout.delete(placeOf(repository));
    await new FolderCopy(place, path.join(place, 'around.json')).update(layout);
    return fillUnlessIntact(folder, path.join(place, 'state'), fill);
  });
  return {
    revision,
    folder,
    lent: copied.map((name) => fs.realpathSync(path.join(folder, name))),
    locate(given) {
      const name = inside(given);
      const isVersioned = name && (tracked.has(name) || fs.existsSync(path.join(folder, name)));
      return isVersioned ? path.join(folder, name) : path.resolve(given);
    },
    supersedes: (file) => file.startsWith(repository + path.sep) && tracked.has(inside(file) ?? ''),
  };
}

/**
 * Where the files that were read through links really are, and what those include. From there a path
 * with .. leads into the working tree, though by its text it stays in the copy.
 * @param {string[]} files
 */
function behindLinks(files) {
  const revisions = cachePath('revisions') + path.sep;
  const real = files
    .filter((file) => file.startsWith(revisions) && statusOf(file))
    .map((file) => path.join(realFolder(path.dirname(file)), path.basename(file)))
    .filter((file) => !file.startsWith(realFolder(revisions) + path.sep));
  return [...real, ...new InputStates().candidates({ files: real, folders: [], names: [] })];
}

/**
 * An absolute path in a source or in CXXFLAGS leads past the copy, as does one from outside the
 * repository. It would pass today's code off as the revision's.
 * @param {Checkout} checkout
 * @param {string[]} files what the build has read
 * @param {string[]} [data] as given; it is no code
 */
export function refuseStrayInputs({ revision, supersedes }, files, data = []) {
  const isData = (/** @type {string} */ file) =>
    data.some((entry) => (file + path.sep).startsWith(path.resolve(entry) + path.sep));
  const stray = [...files, ...behindLinks(files)].find((file) => supersedes(file) && !isData(file));
  if (!stray) return;
  throw new UserError(
    `${stray}: the build of revision '${revision.name}' has read this file of the working tree; ` +
      'reach it by a relative path, or by an -I flag after --',
  );
}
