// Asks git about the user's repository, and changes nothing in it.

import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { digest } from '../cache/digest.js';
import { cachePath } from '../cache/entries.js';
import { run } from '../toolchain/run.js';

/** Each of these would write into the repository, or run the user's programs. */
const SETTINGS = ['core.splitIndex=false', 'core.fsmonitor=false', 'core.hooksPath=/dev/null'];
/** A hook gets such variables for its own repository, and they would lead any git there. */
export const NO_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};
const ENVIRONMENT = {
  ...NO_REPOSITORY,
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_LITERAL_PATHSPECS: '0',
};

/** Where Git LFS keeps what it downloads or reads for us, in place of the user's repository. */
export const lfsStorage = () => cachePath('revisions', digest('lfs'));

/**
 * @typedef {object} Options
 * @property {string} [failure] what to say above git's complaint
 * @property {NodeJS.ProcessEnv} [env]
 * @property {string[]} [settings] each NAME=VALUE
 */

/**
 * @param {string} folder
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {Promise<string>} standard output, without its last line break
 */
export async function git(folder, args, options = {}) {
  const { failure = `${folder}: git has failed`, env, settings = [] } = options;
  const flags = [...SETTINGS, ...settings].flatMap((each) => ['-c', each]);
  const { stdout } = await run(failure, ['git', '-C', folder, ...flags, ...args], {
    env: { ...process.env, ...ENVIRONMENT, ...env },
  });
  return stdout.replace(/\n$/, '');
}

/** @param {string} output of a command with -z */
export const recordsOf = (output) => output.split('\0').filter(Boolean);

/**
 * The nearest folder with a `.git`, whether or not git accepts that.
 * @param {string} entry
 * @returns {string | undefined}
 */
export function folderWithGit(entry) {
  const real = existsSync(entry) ? realpathSync(entry) : path.resolve(entry);
  if (existsSync(path.join(real, '.git'))) return real;
  return real === path.dirname(real) ? undefined : folderWithGit(path.dirname(real));
}

/**
 * The top of the working tree that holds a file or folder.
 * @param {string} entry
 */
export function repositoryOf(entry) {
  const folder = existsSync(entry) && statSync(entry).isDirectory() ? entry : path.dirname(entry);
  const cause = folderWithGit(folder)
    ? 'git cannot open its repository'
    : 'it is not in a git repository, so it has no revisions';
  return git(folder, ['rev-parse', '--show-toplevel'], { failure: `${entry}: ${cause}` });
}

/** @param {string} repository */
export async function isShallow(repository) {
  return (await git(repository, ['rev-parse', '--is-shallow-repository'])) === 'true';
}
