// What a peer module is, and what it is given to work with.

import path from 'node:path';
import { parse } from 'csv-parse/sync';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { run } from '../../shell/toolchain/run.js';

/** @typedef {Record<string, number>} Times Nanoseconds per iteration, by a label of your choice. */

/**
 * A bound on the speed-up, which is their time over ours.
 * @typedef {object} Target
 * @property {string} title
 * @property {string} ours a label in the times
 * @property {string[]} theirs labels in the times; in each round the fastest of them counts
 * @property {number} atLeast
 * @property {number} [atMost] for figures that should agree
 * @property {boolean} [needsSteadyPeer] a miss within the spread of the peer's rounds shows nothing
 */

/**
 * @typedef {object} Contest
 * @property {(() => Promise<Times>)[]} contestants each measures once, in a fresh process and
 *   briefly, so that neighbours meet the machine in the same state
 * @property {Target[]} targets
 */

/**
 * @typedef {object} Context
 * @property {string} bundle the folder of the built-in suites
 * @property {string} scratch an empty folder, for programs that the peer compiles
 * @property {(line: string) => void} log
 */

/**
 * @typedef {object} Peer
 * @property {string} name as it is given on the command line
 * @property {string} description
 * @property {(context: Context) => Promise<Contest[]>} prepare throws UnavailablePeer
 */

/** A peer that cannot be measured on this machine. */
export class UnavailablePeer extends UserError {}

export class MissingPeer extends UnavailablePeer {
  /**
   * @param {string} thing
   * @param {string} debianPackage
   */
  constructor(thing, debianPackage) {
    super(`${thing} is not installed; on Debian, run: apt-get install ${debianPackage}`);
  }
}

/**
 * The path of a program on PATH.
 * @param {string} name
 * @param {string} debianPackage
 */
export function requireProgram(name, debianPackage) {
  const found = which.sync(name, { nothrow: true });
  if (!found) throw new MissingPeer(name, debianPackage);
  return found;
}

/**
 * The command that runs a built-in suite.
 * @param {Context} context
 * @param {string} suite
 * @param {'native' | 'node'} [target]
 */
export function suiteCommand({ bundle }, suite, target = 'native') {
  return target === 'native'
    ? [path.join(bundle, `bench_${suite}`)]
    : [process.execPath, path.join(bundle, 'bench.js'), suite];
}

/**
 * The rows of a command's CSV report, by column name.
 * @param {string[]} command
 * @returns {Promise<Record<string, string>[]>}
 */
export async function reportedRows(command) {
  const { stdout } = await run(`${command.join(' ')} failed`, [...command, '--format', 'csv']);
  return parse(stdout, { columns: true });
}

/**
 * Runs these benchmarks of a suite program once. The labels are their names.
 * @param {string[]} command
 * @param {string[]} names
 * @param {'time_ns' | 'mean_ns'} [column] the one that matches what the peer reports
 * @returns {Promise<Times>}
 */
export async function measureOurs(command, names, column = 'time_ns') {
  const patterns = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const rows = await reportedRows([...command, '--filter', `^(${patterns.join('|')})$`]);
  return Object.fromEntries(
    names.map((name) => {
      const row = rows.find(({ benchmark }) => benchmark === name);
      if (row?.status !== 'ok') {
        throw new UserError(`${name} was not measured: ${row?.message ?? 'no such benchmark'}`);
      }
      return [name, Number(row[column])];
    }),
  );
}
