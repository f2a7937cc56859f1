import { UserError } from '../../portable/errors.js';

/** @typedef {import('./peer.js').Times} Times */
/** @typedef {import('./peer.js').Target} Target */

/**
 * Times and the speed-up are medians over the rounds; `lowest` and `highest` are single rounds.
 * @typedef {object} Outcome
 * @property {Target} target
 * @property {number} oursNs
 * @property {number} theirsNs
 * @property {number} speedUp
 * @property {number} lowest
 * @property {number} highest
 * @property {boolean} met
 */

/**
 * Runs the contestants one at a time, each round starting with a different one.
 * @param {import('./peer.js').Contest} contest
 * @param {number} rounds
 * @returns {Promise<Outcome[]>}
 */
export async function runContest({ contestants, targets }, rounds) {
  /** @type {Times[]} */
  const measured = [];
  for (let round = 0; round < rounds; round++) {
    /** @type {Times} */
    const times = {};
    for (let turn = 0; turn < contestants.length; turn++) {
      Object.assign(times, await contestants[(round + turn) % contestants.length]());
    }
    measured.push(times);
  }
  return targets.map((target) => judge(target, measured));
}

/**
 * Ratios are taken within a round, where both sides met the same machine.
 * @param {Target} given
 * @param {Times[]} rounds
 * @returns {Outcome}
 */
function judge(given, rounds) {
  const ours = rounds.map((times) => timeOf(times, given.ours));
  const theirs = rounds.map((times) =>
    Math.min(...given.theirs.map((label) => timeOf(times, label))),
  );
  const spread = Math.max(...theirs) / Math.min(...theirs);
  const target = given.orTheirSpread
    ? {
        ...given,
        atLeast: Math.min(given.atLeast, 1 / spread),
        atMost: Math.max(given.atMost ?? Infinity, spread),
      }
    : given;
  const speedUps = theirs.map((time, round) => time / ours[round]);
  const speedUp = median(speedUps);
  return {
    target,
    oursNs: median(ours),
    theirsNs: median(theirs),
    speedUp,
    lowest: Math.min(...speedUps),
    highest: Math.max(...speedUps),
    met: speedUp >= target.atLeast && speedUp <= (target.atMost ?? Infinity),
  };
}

/**
 * @param {Times} times
 * @param {string} label
 */
function timeOf(times, label) {
  const time = times[label];
  if (!(time > 0 && Number.isFinite(time))) {
    throw new UserError(`${label}: expected a time, but got ${time}`);
  }
  return time;
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
