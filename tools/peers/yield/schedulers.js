// Our scheduler against Boost.Fiber's and Go's, on the same procedures.

import os from 'node:os';
import { UserError } from '../../../portable/errors.js';
import { run } from '../../../shell/toolchain/run.js';
import { measureOurs, suiteCommand } from '../peer.js';
import { buildBoostFiber } from './boost-fiber.js';
import { buildGoroutines } from './go.js';

const THREADS = 100;
/** Beside this, a peer's start and end vanish. */
const LEAST_NS = 50e6;

/**
 * @typedef {object} Procedure
 * @property {string} name as the peers' programs take it
 * @property {Record<string, number>} timesFaster by our kind of row
 * @property {number[]} processors
 * @property {boolean} [inStep] an iteration is one count of every thread, on all processors together
 */

/** @type {Procedure[]} */
const PROCEDURES = [
  { name: 'yield', timesFaster: { coroutine: 6, fiber: 2 }, processors: [1, 2] },
  { name: 'cycle', timesFaster: { cycle: 3 }, processors: [1, 2] },
  { name: 'churn', timesFaster: { churn: 2 }, processors: [1, 2] },
  { name: 'transfer', timesFaster: { transfer: 1 }, processors: [2], inStep: true },
];

/**
 * Measures a peer's program as the suite measures itself. It keeps the first count that is enough.
 * @param {string} program
 * @param {Procedure} procedure
 * @param {number} processors
 */
function timer(program, { name, inStep }, processors) {
  let count = 16;
  return async () => {
    for (; ; count *= 4) {
      const args = [name, processors, THREADS, count].map(String);
      const { stdout } = await run(`${program} failed`, [program, ...args]);
      const [elapsedNs, total] = stdout.trim().split(' ').map(Number);
      if (total !== THREADS * count) {
        throw new UserError(`${program} ${name} counted ${total} instead of ${THREADS * count}`);
      }
      if (elapsedNs >= LEAST_NS)
        return inStep ? elapsedNs / count : (elapsedNs * processors) / total;
    }
  };
}

/**
 * @param {string[]} suite
 * @param {Record<string, string>} programs by the peer's name
 * @param {Procedure} procedure
 * @param {number} processors
 * @returns {import('../peer.js').Contest}
 */
function contest(suite, programs, procedure, processors) {
  const rows = Object.entries(procedure.timesFaster).map(([kind, atLeast]) => ({
    ours: `yield/${kind}/${processors}/${THREADS}`,
    atLeast,
  }));
  return {
    contestants: [
      // The peers give the mean of a whole run, so ours is a mean too.
      ...rows.map((row) => () => measureOurs(suite, [row.ours], 'mean_ns')),
      ...Object.entries(programs).map(([name, program]) => {
        const time = timer(program, procedure, processors);
        return async () => ({ [name]: await time() });
      }),
    ],
    // To meet the target against each of the two is to meet it against the faster.
    targets: rows.flatMap((row) =>
      Object.keys(programs).map((name) => ({
        ...row,
        title: `${row.ours} against ${name}`,
        theirs: [name],
      })),
    ),
  };
}

/** @type {import('../peer.js').Peer} */
export const schedulers = {
  name: 'yield',
  description: 'yield, cycle, churn and transfer against Boost.Fiber and Go',
  async prepare(context) {
    const programs = {
      Go: await buildGoroutines(context),
      'Boost.Fiber': await buildBoostFiber(context),
    };
    const cores = os.availableParallelism();
    if (cores === 1) context.log('This machine has one core, so 2 processors are left out');
    const suite = suiteCommand(context, 'yield');
    return PROCEDURES.flatMap((procedure) =>
      procedure.processors
        .filter((processors) => processors <= cores)
        .map((processors) => contest(suite, programs, procedure, processors)),
    );
  },
};
