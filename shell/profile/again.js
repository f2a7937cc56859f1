// Repeats the profiled call in another process.

/** @import {Outcome} from '../../portable/types.js' */

/** @typedef {{request: any, last: Outcome}} Call a request, and the answer with which it was done */

/**
 * @param {import('../../portable/drive.js').Agent} agent just launched
 * @param {Call} call
 * @param {number} share of its samples
 * @returns {Promise<{outcomes: Outcome[], last: Outcome}>}
 */
export async function callAgain(agent, { request: first }, share) {
  const samples = Math.ceil(first.procedure.samples * share);
  const request = { ...first, procedure: { ...first.procedure, samples } };
  const outcomes = [];
  let last = await agent.started;
  while (last.kind === 'ok' && !last.reply?.done) outcomes.push((last = await agent.ask(request)));
  return { outcomes, last };
}
