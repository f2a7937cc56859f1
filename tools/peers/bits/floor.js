import { measureOurs, suiteCommand } from '../peer.js';
import { buildBitsPeer } from './program.js';

/** @type {import('../peer.js').Peer} */
export const floor = {
  name: 'floor',
  description: 'bits/decode_simd against merely storing as many indices',
  async prepare(context) {
    const program = await buildBitsPeer(['tools/peers/bits/floor.cpp'], ['-march=native'], context);
    return [1, 2].map((oneIn) => {
      const ours = `bits/decode_simd/${oneIn}`;
      const theirs = [`floor/vectors/${oneIn}`, `floor/memset/${oneIn}`];
      return {
        contestants: [
          () => measureOurs(suiteCommand(context, 'bits'), [ours]),
          () => measureOurs(program, theirs),
        ],
        targets: [{ title: `one bit in ${oneIn}`, ours, theirs, atLeast: 1 / 1.3 }],
      };
    });
  },
};
