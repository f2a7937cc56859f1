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
 * @property {boolean} unchecked it is not met, but the peer's own rounds differ by more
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
 * @param {Target} target
 * @param {Times[]} rounds
 * @returns {Outcome}
 */
function judge(target, rounds) {
  const ours = rounds.map((times) => timeOf(times, target.ours));
  const theirs = rounds.map((times) =>
    Math.min(...target.theirs.map((label) => timeOf(times, label))),
  );
  const speedUps = theirs.map((time, round) => time / ours[round]);
  const speedUp = median(speedUps);
  const met = speedUp >= target.atLeast && speedUp <= (target.atMost ?? Infinity);
  const spread = Math.max(...theirs) / Math.min(...theirs);
  return {
    target,
    oursNs: median(ours),
    theirsNs: median(theirs),
    speedUp,
    lowest: Math.min(...speedUps),
    highest: Math.max(...speedUps),
    met,
    unchecked: !met && Boolean(target.needsSteadyPeer) && Math.max(speedUp, 1 / speedUp) <= spread,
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
