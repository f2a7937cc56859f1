import { measureOurs, suiteCommand } from '../peer.js';
import { DENSITIES } from './program.js';

const DENSE_SPEED_UP = { native: 5, node: 3.5 };
/** At no density may the vector kernel take more than 15% longer. */
const LEAST_SPEED_UP = 1 / 1.15;

/**
 * @param {import('../peer.js').Context} context
 * @param {'native' | 'node'} target
 * @param {number} oneIn
 * @returns {import('../peer.js').Contest}
 */
function contest(context, target, oneIn) {
  const [ours, scalar] = [`bits/decode_simd/${oneIn}`, `bits/decode_scalar/${oneIn}`];
  const atLeast = oneIn <= 2 ? DENSE_SPEED_UP[target] : LEAST_SPEED_UP;
  const command = suiteCommand(context, 'bits', target);
  return {
    contestants: [ours, scalar].map((name) => () => measureOurs(command, [name])),
    targets: [{ title: `${target}, one bit in ${oneIn}`, ours, theirs: [scalar], atLeast }],
  };
}

/** @type {import('../peer.js').Peer} */
export const decode = {
  name: 'decode',
  description: 'bits/decode_simd against bits/decode_scalar',
  prepare: async (context) =>
    /** @type {const} */ (['native', 'node']).flatMap((target) =>
      DENSITIES.map((oneIn) => contest(context, target, oneIn)),
    ),
};
