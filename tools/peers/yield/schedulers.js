// Our scheduler's yield against the faster of Boost.Fiber's and Go's.

import os from 'node:os';
import { UserError } from '../../../portable/errors.js';
import { run } from '../../../shell/setup/run.js';
import { measureOurs, suiteCommand } from '../peer.js';
import { buildBoostFiber } from './boost-fiber.js';
import { buildGosched } from './go.js';

const THREADS = 100;
/** Enough for 50 ms or more, beside which a peer's start and end vanish. */
const YIELDS_EACH = 20_000;
const TIMES_FASTER = { coroutine: 6, fiber: 2 };

/**
 * The suite's own figure: wall time, times processors, over yields.
 * @param {string} program
 * @param {number} processors
 */
async function nsPerYield(program, processors) {
  const args = [processors, THREADS, YIELDS_EACH].map(String);
  const { stdout } = await run(`${program} failed`, [program, ...args]);
  const [elapsedNs, yields] = stdout.trim().split(' ').map(Number);
  if (yields !== THREADS * YIELDS_EACH) {
    throw new UserError(`${program} counted ${yields} yields instead of ${THREADS * YIELDS_EACH}`);
  }
  return (elapsedNs * processors) / yields;
}

/**
 * @param {string[]} suite
 * @param {Record<string, string>} programs by the peer's name
 * @param {number} processors
 * @returns {import('../peer.js').Contest}
 */
function contest(suite, programs, processors) {
  const rows = Object.entries(TIMES_FASTER).map(([kind, atLeast]) => ({
    ours: `yield/${kind}/${processors}/${THREADS}`,
    atLeast,
  }));
  return {
    contestants: [
      // The peers give the mean of a whole run, so ours is a mean too.
      ...rows.map((row) => () => measureOurs(suite, [row.ours], 'mean_ns')),
      ...Object.entries(programs).map(([name, program]) => async () => ({
        [name]: await nsPerYield(program, processors),
      })),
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
  description: "a yield against Boost.Fiber (work stealing on 2 processors) and Go's Gosched",
  async prepare(context) {
    const programs = {
      Go: await buildGosched(context),
      'Boost.Fiber': await buildBoostFiber(context),
    };
    const sizes = os.availableParallelism() > 1 ? [1, 2] : [1];
    if (sizes.length === 1) context.log('This machine has one core, so 2 processors are left out');
    return sizes.map((processors) => contest(suiteCommand(context, 'yield'), programs, processors));
  },
};
