import { run } from '../../../shell/toolchain/run.js';
import { measureOurs, requireProgram, suiteCommand } from '../peer.js';

const DENSITIES = [1, 32, 1024, 2048];
/** perf counts whole microseconds, and this many passes over the sparsest map take about 100. */
const PASSES = 4000;

const CELL =
  /^(\d+) operations (\d+) bits set of (\d+) bits\n.*for_each_set_bit took: (\S+) usec/gm;

/**
 * The true time of one pass of for_each_set_bit, labelled `perf/BITS/SET`. perf does not reset its
 * statistics between densities, so its k-th row for one size is the mean of the first k.
 * @param {string} output
 * @returns {import('../peer.js').Times}
 */
export function truePasses(output) {
  /** @type {import('../peer.js').Times} */
  const times = {};
  let previous = 0;
  for (const [, passes, set, bits, mean] of output.matchAll(CELL)) {
    const k = Math.log2(Number(set)) + 1;
    const microseconds = k * Number(mean) - (k - 1) * previous;
    times[`perf/${bits}/${set}`] = (microseconds * 1000) / Number(passes);
    previous = Number(mean);
  }
  return times;
}

/**
 * @param {string} scan
 * @param {number} atLeast
 * @returns {import('../peer.js').Target[]}
 */
function targetsFor(scan, atLeast) {
  return DENSITIES.map((set) => ({
    title: `${scan}, ${set} of 2048`,
    ours: `bits/${scan}/2048/${set}`,
    theirs: [`perf/2048/${set}`],
    atLeast,
  }));
}

/** @type {import('../peer.js').Peer} */
export const perf = {
  name: 'perf',
  description: 'our scans against for_each_set_bit in `perf bench mem find_bit`',
  async prepare(context) {
    const program = requireProgram('perf', 'linux-perf');
    const command = [program, 'bench', 'mem', 'find_bit', '-i', '1', '-j', `${PASSES}`];
    const options = { env: { ...process.env, LC_ALL: 'C' } };
    const theirs = async () => truePasses((await run('perf failed', command, options)).stdout);

    const targets = [...targetsFor('word_scan', 3), ...targetsFor('for_each_set_bit', 1)];
    const names = targets.map(({ ours }) => ours);
    // Means, because perf's figures are.
    const ours = () => measureOurs(suiteCommand(context, 'bits'), names, 'mean_ns');
    return [{ contestants: [ours, theirs], targets }];
  },
};
