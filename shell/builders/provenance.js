// Which code and data a build is of. See src/model/provenance.h.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { digest, digestFile } from '../cache/digest.js';
import { statusOf } from '../cache/input-states.js';
import { folderWithGit, git, lfsStorage, recordsOf, repositoryOf } from '../git/git.js';
import { readFlags } from '../toolchain/flags.js';
import { packageRoot } from '../toolchain/toolchain.js';

/** @import {Provenance} from '../../portable/types.js' */
/** @import {SuiteRequest} from './user-suite.js' */

/** @typedef {{repository: string, commit: string, changed: boolean, untracked: string[]}} TreeState */

const OUR_FOLDERS = ['include', 'cmake', 'emsdk-toolchain.cmake'].map((name) =>
  path.join(packageRoot, name),
);

/** @type {(file: string, folder: string) => boolean} */
const isWithin = (file, folder) => path.relative(folder, file).split(path.sep)[0] !== '..';

/**
 * @param {string} source
 * @param {import('../cache/entries.js').Log} log is told if git refuses the repository
 * @returns {Promise<TreeState | undefined>} nothing without git, a repository or a commit
 */
export async function treeStateOf(source, log) {
  try {
    const repository = await repositoryOf(source);
    const [commit, status] = await Promise.all([
      git(repository, ['rev-parse', '--revs-only', 'HEAD']),
      git(repository, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal'], {
        settings: [`lfs.storage=${lfsStorage()}`],
      }),
    ]);
    if (!commit) return undefined;
    const entries = recordsOf(status);
    const untracked = entries.filter((entry) => entry.startsWith('??'));
    return {
      repository,
      commit,
      changed: untracked.length < entries.length,
      untracked: untracked.map((entry) => path.join(repository, entry.slice(3))),
    };
  } catch (error) {
    const lines = `note: the results will name no commit: ${/** @type {Error} */ (error).message}`;
    if (folderWithGit(source)) lines.split('\n').forEach((line) => log(line));
    return undefined;
  }
}

/**
 * The user's own among the files that a build has read. The rest are the compiler's and twintick's,
 * and differ between targets and machines for the same code.
 * @param {string[]} files
 * @param {string[]} folders where the user's files are
 */
function ownFiles(files, folders) {
  const real = (/** @type {string[]} */ names) =>
    names.filter(statusOf).map((name) => realpathSync(name));
  const roots = real(folders).filter((folder) => !/^\/(usr(\/include)?)?$/.test(folder));
  return [...new Set(real(files))].filter(
    (file) =>
      statusOf(file)?.isFile() &&
      roots.some((root) => isWithin(file, root)) &&
      !OUR_FOLDERS.some((folder) => isWithin(file, folder)),
  );
}

/**
 * Digests depend on contents alone, so that two checkouts of the same code agree.
 * @param {SuiteRequest} request
 * @param {object} build
 * @param {TreeState | undefined} build.tree
 * @param {string[]} build.files all that it has read
 * @param {import('../bundle/data.js').Data | undefined} build.data
 * @returns {Provenance}
 */
export function provenanceOf(request, { tree, files, data }) {
  const { sources, checkout, label } = request;
  const flags = [request.flags, request.nativeFlags, request.wasmFlags, request.buildFlags].flatMap(
    (words = []) => readFlags(words, path.resolve).flat(),
  );
  const top = checkout ? [checkout.folder, checkout.revision.repository] : [];
  if (tree) top.push(tree.repository);
  const folders = sources.map((name) => (statusOf(name)?.isFile() ? path.dirname(name) : name));
  const included = flags.flatMap((flag) => /^-(?:I|iquote)(.+)/s.exec(flag)?.[1] ?? []);
  // Without a repository, one level up is where "../library.h" leads.
  const around = top.length ? top : folders.map((folder) => path.join(folder, '..'));
  const dataFiles = (data?.files ?? []).map(({ source }) => realpathSync(source));
  const isData = new Set(dataFiles);
  const own = ownFiles(files, [...around, ...folders, ...included]).filter(
    (file) => !isData.has(file),
  );
  // What a revision's build reads from the working tree is in no commit.
  const uncommitted = checkout ? [checkout.revision.repository] : (tree?.untracked ?? []);
  const readsUncommitted = [...own, ...dataFiles].some((file) =>
    checkout && isWithin(file, realpathSync(checkout.folder))
      ? checkout.lent.includes(file)
      : uncommitted.some((entry) => isWithin(file, entry)),
  );
  return {
    commit: checkout?.revision.commit ?? tree?.commit,
    dirty: tree?.changed || readsUncommitted,
    sources_digest: digest(own.map(digestFile).sort()),
    data_digest: data && digest(data.files.map((file) => file.digest).sort()),
    label: label || undefined,
  };
}
