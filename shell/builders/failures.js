// A build that fails costs its own cells. It goes into the bundle as a program with a `failure`,
// which the session makes the error of those cells.

import { UserError } from '../../portable/errors.js';
import { ToolError } from '../toolchain/run.js';

/** @import {Program} from '../trees/program.js' */

const MAX_CHARACTERS = 400;
/** From the most telling to the least: a linker's cause comes before its driver's summary. */
const ERROR_LINES = [
  /^(?!collect2|ninja:|(em|clang)(cc|\+\+)?:).*\berror: .*/m,
  /^.*(undefined reference|multiple definition|cannot find).*/m,
  // The end of a Python traceback, the assembler, LLVM, Binaryen and git, and then the shell.
  /^(\w+Error: |.*:\d+: Error: |LLVM ERROR: |[Ff]atal: ).*/m,
  /^(\/bin\/)?(ba|z)?sh: .*(not found|Permission denied).*/m,
  /^CMake Error.*(\n+ {2}.*)*/m,
  // Meson, and Make.
  /^(.*:\d+: )?ERROR: .*|^(.*: )\*\*\* (?!\[).*/m,
  /^.*\berror: .*/m,
  /\S.*(?=\s*$)/,
];

/** @param {string} output of a compiler, a linker or CMake */
export function firstError(output) {
  const text = ERROR_LINES.map((pattern) => pattern.exec(output)?.[0]).find(Boolean) ?? '';
  // Results are shared, so they name no folder of this machine.
  const local = text.replace(/(?<=^|[\s'"(])\/[^\s:'"]*\//g, '');
  return local.replace(/\s+/g, ' ').slice(0, MAX_CHARACTERS);
}

/**
 * @param {string} suite empty if it stands for all suites, which are then not known
 * @param {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @param {import('../toolchain/run.js').ToolError} error
 * @param {string} [addition] to its cause
 * @returns {Program}
 */
export function failedProgram(suite, { variant, label }, error, addition = '') {
  const message = `does not build for ${label}: ${firstError(error.output)}${addition}`;
  return { suite, variant, folder: '', failure: { message, report: error.message } };
}

/**
 * @param {Promise<Program[]>} building one variant
 * @param {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @returns {Promise<Program[]>} if a tool refuses, a failure that stands for all its suites
 */
export function orFailure(building, toolchain) {
  return building.catch((error) => {
    if (!(error instanceof ToolError) || error.signal) throw error;
    return [failedProgram('', toolchain, error)];
  });
}

/**
 * Tells the user of the failures, or throws the first if nothing at all has been built.
 * @param {Program[]} programs
 * @param {import('../cache/entries.js').Log} log
 * @returns {Program[]} each with the name of a suite
 */
export function settleFailures(programs, log) {
  const reports = [...new Set(programs.flatMap(({ failure }) => failure?.report ?? []))];
  if (reports.length && programs.every(({ failure }) => failure)) throw new UserError(reports[0]);
  for (const line of reports.flatMap((report) => report.split('\n'))) log(line);
  const suites = [...new Set(programs.map(({ suite }) => suite))].filter(Boolean);
  return programs.flatMap((program) =>
    program.suite ? [program] : suites.map((suite) => ({ ...program, suite })),
  );
}

/**
 * @param {string} name
 * @param {string[]} known
 */
export function unknownSuite(name, known) {
  return new UserError(`--suite: there is no suite '${name}'; choose from ${known.join(', ')}`);
}
