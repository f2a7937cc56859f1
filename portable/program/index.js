// A program that is timed as a whole, on any target: what it lists, and what an invocation comes to.

import { Digest } from './output.js';
import { printedTimes } from './times.js';

/** @import {Outcome} from '../types.js' */
/** @import {Output} from './output.js' */

/**
 * @typedef {object} WholeProgram what a bundle tells of it
 * @property {string} name its argv[0]
 * @property {{name: string, arguments: string[]}[]} rows
 * @property {string} times the value of `--times`
 * @property {string} checksum the value of `--checksum`
 * @property {Record<string, Build>} builds by variant
 */
/** @typedef {{compiler: string, standard_library: string, flags: string, optimised: boolean}} Build */
/** @typedef {WholeProgram & {build: Build, arguments: string[]}} Launch with those of one row */

/** Where a bundle's data has the file of `--stdin`. */
export const BUNDLED_STDIN = '/twintick/stdin';

/**
 * @param {WholeProgram} program
 * @param {import('../types.js').Action} action
 * @returns {Launch}
 */
export function launchOf(program, action) {
  const own = program.rows.find(({ name }) => name === action.program_row)?.arguments ?? [];
  const build = program.builds[action.variant];
  return { ...program, build, arguments: [...own, ...action.arguments] };
}

/**
 * @param {Launch} program
 * @param {Partial<import('../types.js').Environment>} environment what the target knows
 * @returns {Outcome['hello']}
 */
export function helloOf({ rows, times, build: { optimised, ...build } }, environment) {
  const kind = times ? 'printed' : 'program';
  const benchmarks = rows.map(({ name }) => ({ benchmark: { name, kind }, optimised }));
  return /** @type {Outcome['hello']} */ ({
    benchmarks,
    environment: { ...environment, ...build },
  });
}

/**
 * @param {Launch} program
 * @param {Output} stdout
 * @param {() => [name: string, digest: Digest][]} written
 */
function checksumOf({ checksum, times }, stdout, written) {
  const files = checksum === 'none' ? [] : written().map((file) => JSON.stringify(file));
  const parts = [...files.sort(), ...((checksum || 'all') === 'all' && !times ? [stdout] : [])];
  return parts.length ? Digest.of([new TextEncoder().encode(parts.join())]).toJSON() : '';
}

/**
 * @param {Launch} program
 * @param {Outcome} outcome with the reply of a program that has ended well, or how it has not
 * @param {{stdout: Output, stderr: Output, written: () => [string, Digest][]}} left `written` gives
 *   the files in its working folder that are not as they were
 * @returns {Outcome}
 */
export function concluded(program, outcome, { stdout, stderr, written }) {
  if (outcome.kind === 'crashed') {
    // Not every program complains on standard error.
    const last_output = stderr.tail || stdout.tail;
    return { ...outcome, crash: { cause: 'told', ...outcome.crash, last_output } };
  }
  if (!outcome.reply) return outcome;
  const printed = program.times ? printedTimes(program.times, [stdout, stderr]) : [];
  if (!Array.isArray(printed)) return { kind: 'crashed', crash: printed };
  const checksum = checksumOf(program, stdout, written);
  const round = { ...outcome.reply.round, checksum, checksum_iterations: checksum ? 1 : 0 };
  return { ...outcome, reply: { ...outcome.reply, round }, printed };
}
