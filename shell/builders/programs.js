// Programs that are timed as a whole: `--program` and the options that go with it, for any builder.

import fs from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { BUNDLED_STDIN } from '../../portable/program/index.js';
import { TABLES, timesPattern } from '../../portable/program/times.js';
import { planData } from '../bundle/data.js';
import { statusOf } from '../cache/input-states.js';
import { isBelow } from '../inputs/host-files.js';
import { pathsNamedBy } from '../inputs/private-folder.js';
import { nativeProbe } from '../products/products.js';
import { wordsOf } from '../toolchain/flags.js';
import { compilerIdentity } from '../toolchain/identity.js';
import { isScript } from '../toolchain/languages.js';
import { linkOf } from '../trees/link.js';
import { suiteName } from './suite-name.js';

/** @import {Program} from '../trees/program.js' */
/** @import {SuiteRequest} from './user-suite.js' */

/**
 * @typedef {object} Executable
 * @property {string} executable as the user names it
 * @property {string} suite
 * @property {{name: string, arguments: string[]}[]} rows
 */

const MAX_ROWS = 200;
const EXAMPLE = "as in 'pack=squeeze -9 corpus.txt'";
const QUOTED = /'[^']*'|"(\\.|[^"\\])*"|\\./gs;
const OPERATOR = /(?<=^|\s)(\d?[<>]|[|&;])/;

/**
 * Where the paths in a program's arguments start from.
 * @param {string[]} sources
 */
export const rootOf = ([first]) => fs.realpathSync(statusOf(first)?.isDirectory() ? first : '.');

/**
 * @param {string} text
 * @param {string} root
 */
function readRow(text, root) {
  const refusal = (/** @type {string} */ cause) => new UserError(`--program ${text}: ${cause}`);
  const [, name = '', rest = ''] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  const [executable, ...words] = wordsOf(rest, '--program');
  if (!name.trim() || /\s-/.test(name) || !executable)
    throw refusal(`write a row's name, = and a command, ${EXAMPLE}`);
  if (/\p{Cc}/u.test(name)) throw refusal("a row's name cannot hold a control character");
  const [operator] = OPERATOR.exec(rest.replace(QUOTED, 'x')) ?? [];
  if (operator) {
    const remedy =
      operator === '<' ? 'use --stdin FILE' : 'its output is read and discarded anyway';
    throw refusal(`no shell runs it, so ${operator} would be an argument; ${remedy}`);
  }
  // A whole path into the project would lead past its copy.
  const inCopy = (/** @type {string} */ file) =>
    isBelow(root, file) && root !== path.sep ? path.relative(root, file) || '.' : file;
  const args = words.map((word) => word.replace(/(?<=^(-[^=]*=)?)\/.*/s, inCopy));
  return {
    name: name.trim(),
    executable: path.normalize(inCopy(path.resolve(root, executable))),
    args,
  };
}

/** @param {string} times */
function checkTimes(times) {
  if (!times || TABLES.has(times)) return;
  let groups;
  try {
    groups = timesPattern(`${timesPattern(times).source}|`).exec('')?.groups ?? {};
  } catch (error) {
    throw new UserError(`--times: ${/** @type {Error} */ (error).message}`);
  }
  const lacking = ['name', 'time', 'unit'].filter((name) => !(name in groups));
  if (lacking.length === 0) return;
  throw new UserError(
    `--times: the pattern has no group ${lacking.join(' or ')}; write one such as ` +
      `'(?<name>\\w+): (?<time>[\\d.]+) (?<unit>ms)', or ${[...TABLES.keys()].join(' or ')}`,
  );
}

/**
 * Refuses what is wrong with any of the options. Nothing is built.
 * @param {Pick<SuiteRequest, 'sources' | 'programs' | 'make' | 'stdin' | 'times' | 'checksum'>} request
 * @returns {Executable[]}
 */
export function readPrograms({ sources, programs = [], make, stdin, times = '', checksum }) {
  const forPrograms = { make: !sources.some(isScript) && make, stdin, times, checksum };
  const [idle] = Object.entries(forPrograms).find(([, value]) => value) ?? [];
  if (!programs.length && idle) throw new UserError(`--${idle} needs a --program, ${EXAMPLE}`);
  if (programs.length > MAX_ROWS) throw new UserError(`--program: more than ${MAX_ROWS}`);
  checkTimes(times);
  if (stdin && !statusOf(stdin)?.isFile()) {
    const cause = statusOf(stdin) ? 'it is read many times, so it must be a file' : 'no such file';
    throw new UserError(`--stdin ${stdin}: ${cause}`);
  }
  /** @type {Executable[]} */
  const all = [];
  for (const { name, executable, args } of programs.map((text) => readRow(text, rootOf(sources)))) {
    if (all.some(({ rows }) => rows.some((row) => row.name === name)))
      throw new UserError(`--program: the row '${name}' is repeated; give each its own name`);
    const suite = suiteName(executable);
    let own = all.find((each) => each.suite === suite);
    if (!own) all.push((own = { executable, suite, rows: [] }));
    if (own.executable !== executable)
      throw new UserError(
        `--program: ${own.executable} and ${executable} are named too much alike`,
      );
    own.rows.push({ name, arguments: args });
  }
  return all;
}

/**
 * The files that a request's programs read, as `--data` would name them from the working folder.
 * @param {Pick<SuiteRequest, 'sources' | 'programs' | 'data'>} request
 */
export function programFiles({ sources, programs, data = [] }) {
  const root = rootOf(sources);
  const rows = readPrograms({ sources, programs }).flatMap((each) => each.rows);
  const named = pathsNamedBy(rows, root).map((name) => path.relative('', path.resolve(root, name)));
  return [...new Set([...data, ...named])];
}

/**
 * A bundle that runs by itself has all that its programs start with. Otherwise they start in a copy
 * of their project, or of the working folder unless `--data` narrows that.
 * @param {SuiteRequest} request
 * @param {Executable[]} executables
 * @returns {import('../bundle/data.js').Data | undefined}
 */
export function programData({ sources, data = [], stdin, demand, checkout }, executables) {
  const isProject = Boolean(statusOf(sources[0])?.isDirectory());
  const isWhole = !demand || demand.pages === 'all';
  if (!isWhole && (isProject || data.length === 0)) return undefined;
  const root = rootOf(sources);
  const fromRoot = (/** @type {string} */ given) => {
    if (path.isAbsolute(given)) return given;
    const file = checkout?.locate(given) ?? path.resolve(given);
    return isProject && statusOf(file) ? path.relative(root, fs.realpathSync(file)) || '.' : given;
  };
  const named = pathsNamedBy(
    executables.flatMap(({ rows }) => rows),
    root,
  );
  const locate = isProject
    ? (/** @type {string} */ name) => path.resolve(root, name)
    : checkout?.locate;
  const planned = planData([...data.map(fromRoot), ...named], locate) ?? { cwd: 'data', files: [] };
  const [input] =
    (isWhole && stdin && planData([path.resolve(stdin)], String, '--stdin')?.files) || [];
  if (input) planned.files.push({ ...input, path: BUNDLED_STDIN, file: 'stdin' });
  return planned;
}

/**
 * Adds to each program what a bundle tells of it.
 * @param {Program[]} built with one toolchain
 * @param {Executable[]} executables
 * @param {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @param {Pick<SuiteRequest, 'times' | 'checksum' | 'log'>} request
 * @returns {Promise<Program[]>}
 */
export function describePrograms(
  built,
  executables,
  toolchain,
  { times = '', checksum = '', log },
) {
  const describe = async (/** @type {Program} */ program) => {
    const own = executables.find(({ suite }) => suite === program.suite);
    if (!own || program.failure) return program;
    const flags = linkOf(program).compile.flat();
    const identity = await compilerIdentity(toolchain, log);
    const build = { ...identity, flags: join(flags), optimised: !flags.includes('-O0') };
    const name = path.basename(own.executable);
    return {
      ...program,
      whole: { name, rows: own.rows, times, checksum, builds: { [program.variant]: build } },
      probe: program.variant === 'native' ? await nativeProbe(toolchain, log) : undefined,
    };
  };
  return Promise.all(built.map(describe));
}
