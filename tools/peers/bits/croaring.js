import path from 'node:path';
import { CondaPrefix } from '../../../shell/toolchain/conda.js';
import { run } from '../../../shell/toolchain/run.js';
import { measureOurs, suiteCommand, UnavailablePeer } from '../peer.js';
import { buildBitsPeer, DENSITIES } from './program.js';

const VERSION = '4.7.0';
const CROARING = new CondaPrefix('croaring', 'CRoaring', [`croaring=${VERSION}`]);
const SOURCES = [
  'tools/peers/bits/croaring.cpp',
  'src/workloads/bits/bitmap.cpp',
  'src/workloads/bits/time_decode.cpp',
];

/**
 * @param {import('../peer.js').Context} context
 * @param {string[]} program
 * @param {string[]} theirs the program's rows at this density
 * @param {number} oneIn
 * @returns {import('../peer.js').Contest}
 */
function contest(context, program, theirs, oneIn) {
  const title = `one bit in ${oneIn}`;
  const atLeast = oneIn >= 64 ? 1.3 : 1.2;
  const targets = [{ title, ours: `bits/decode_simd/${oneIn}`, theirs, atLeast }];
  const narrower = theirs.filter((name) => !name.includes('avx512'));
  if (narrower.length < theirs.length) {
    const ours = `bits/avx2/decode/${oneIn}`;
    targets.push({ title: `${title}, both without AVX-512`, ours, theirs: narrower, atLeast });
  }
  const names = targets.map(({ ours }) => ours);
  return {
    contestants: [
      () => measureOurs(suiteCommand(context, 'bits'), names),
      () => measureOurs(program, theirs),
    ],
    targets,
  };
}

/** @type {import('../peer.js').Peer} */
export const croaring = {
  name: 'croaring',
  description: `bits/decode_simd against the fastest bitset_extract_setbits of CRoaring ${VERSION}`,
  async prepare(context) {
    const prefix = await CROARING.install(context.log);
    if (!prefix) throw new UnavailablePeer('CRoaring comes from conda-forge; install micromamba');
    const lib = path.join(prefix, 'lib');
    const flags = ['-isystem', path.join(prefix, 'include'), `-L${lib}`, '-lroaring'];
    const program = await buildBitsPeer(SOURCES, flags, context);
    // It lists the forms that this processor can run.
    const names = (await run(`${program} failed`, [...program, '--list'])).stdout.split('\n');
    return DENSITIES.map((oneIn) => {
      const theirs = names.filter((name) => name.endsWith(`/${oneIn}`));
      return contest(context, program, theirs, oneIn);
    });
  },
};
