// Asks git about the user's repository, and changes nothing in it.

import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { run } from '../toolchain/run.js';

/** Each of these would write into the repository, or run the user's programs. */
const SETTINGS = ['core.splitIndex=false', 'core.fsmonitor=false', 'core.hooksPath=/dev/null'];
/** A hook sets the first three for its own repository, which need not be the one we ask about. */
const ENVIRONMENT = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
};

/**
 * @param {string} folder
 * @param {string[]} args
 * @param {{failure?: string, env?: NodeJS.ProcessEnv}} [options] what to say above git's complaint
 * @returns {Promise<string>} standard output, without its last line break
 */
export async function git(folder, args, { failure = `${folder}: git has failed`, env } = {}) {
  const command = ['git', '-C', folder, ...SETTINGS.flatMap((each) => ['-c', each]), ...args];
  const { stdout } = await run(failure, command, {
    env: { ...process.env, ...ENVIRONMENT, ...env },
  });
  return stdout.replace(/\n$/, '');
}

/** @param {string} output of a command with -z */
export const recordsOf = (output) => output.split('\0').filter(Boolean);

/**
 * The top of the working tree that holds a file or folder.
 * @param {string} entry
 */
export function repositoryOf(entry) {
  const isFolder = existsSync(entry) && statSync(entry).isDirectory();
  return git(isFolder ? entry : path.dirname(entry), ['rev-parse', '--show-toplevel'], {
    failure: `${entry}: it is not in a git repository, so it has no revisions`,
  });
}

/**
 * The files in the index, and in those of the submodules, relative to the top.
 * @param {string} repository
 */
export async function trackedFiles(repository) {
  return recordsOf(await git(repository, ['ls-files', '-z', '--recurse-submodules']));
}
