import { measureOurs, reportedRows, suiteCommand, UnavailablePeer } from '../peer.js';
import { DENSITIES } from './program.js';

/** @type {import('../peer.js').Peer} */
export const simd128 = {
  name: 'simd128',
  description: 'our decoder under Node against our native one for AVX2',
  async prepare(context) {
    const [native, node] = [suiteCommand(context, 'bits'), suiteCommand(context, 'bits', 'node')];
    const [trial] = await reportedRows([...native, '--filter', '^bits/avx2/decode/1024$']);
    if (trial.status === 'skipped') throw new UnavailablePeer('this processor has no AVX2');
    return DENSITIES.map((oneIn) => {
      const [ours, avx2] = [`bits/simd128/decode/${oneIn}`, `bits/avx2/decode/${oneIn}`];
      return {
        contestants: [() => measureOurs(node, [ours]), () => measureOurs(native, [avx2])],
        targets: [{ title: `one bit in ${oneIn}`, ours, theirs: [avx2], atLeast: 1 / 1.5 }],
      };
    });
  },
};
