// CMake and Ninja: the machine's where they are recent enough, else conda-forge's.

import path from 'node:path';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { CondaPrefix } from './conda.js';
import { run, ToolError } from './run.js';

/** .ci/run installs both, and the tests of projects run under them. */
export const CMAKE_VERSIONS = { oldest: '3.22', newest: '4.4' };

const TOOLS = {
  cmake: {
    oldest: CMAKE_VERSIONS.oldest,
    debian: 'cmake',
    conda: new CondaPrefix('cmake', 'CMake', [`cmake=${CMAKE_VERSIONS.newest}`]),
  },
  ninja: {
    oldest: '1.10',
    debian: 'ninja-build',
    conda: new CondaPrefix('ninja', 'Ninja', ['ninja=1.13']),
  },
};

/** @typedef {keyof typeof TOOLS} Tool */

/** @type {Map<string, Promise<string>>} */
const versions = new Map();

/**
 * @param {string} program
 * @returns {Promise<string>} empty if it does not run
 */
function versionOf(program) {
  const version =
    versions.get(program) ??
    run('', [program, '--version']).then(
      ({ stdout }) => /\d+\.\d+/.exec(stdout)?.[0] ?? '',
      (error) => (error instanceof ToolError ? '' : Promise.reject(error)),
    );
  versions.set(program, version);
  return version;
}

/** @param {Tool} name */
export function toolAdvice(name) {
  const { oldest, debian } = TOOLS[name];
  return (
    `no version from ${oldest} on is on PATH; install micromamba, and twintick fetches it, ` +
    `or on Debian and Ubuntu: apt-get install ${debian}`
  );
}

/**
 * What a build would use without installing anything.
 * @param {Tool} name
 */
export async function presentTool(name) {
  const { oldest, conda } = TOOLS[name];
  const own = which.sync(name, { nothrow: true });
  // Not by localeCompare, whose first call takes longer than running the tool.
  const rank = (/** @type {string} */ version) =>
    version.split('.').reduce((sum, part) => sum * 1000 + Number(part), 0);
  if (own && rank(await versionOf(own)) >= rank(oldest)) return path.resolve(own);
  return conda.isInstalled ? path.join(conda.path, 'bin', name) : undefined;
}

/**
 * @param {Tool} name
 * @param {import('../cache/entries.js').Log} log
 */
export async function setUpTool(name, log) {
  const present = await presentTool(name);
  if (present) return present;
  const prefix = await TOOLS[name].conda.install(log);
  if (!prefix) throw new UserError(`${name}: ${toolAdvice(name)}`);
  return path.join(prefix, 'bin', name);
}
