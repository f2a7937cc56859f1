import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSuite } from '../../../shell/build/index.js';
import { run } from '../../../shell/setup/run.js';
import { measureOurs } from '../peer.js';
import { buildWithGoogleBenchmark } from './library.js';

const SOURCE = fileURLToPath(new URL('workloads.cpp', import.meta.url));
// A loop of a few cycles can take twice as long for lying across a boundary. The two programs are
// laid out differently, so both align their loops.
const FLAGS = ['-O3', '-DNDEBUG', '-falign-functions=64', '-falign-loops=64'];
const AGREEMENT = 1.15;

/**
 * The median over short repetitions, which is the counterpart of our median over samples.
 * @param {string} program
 * @param {string} name
 */
async function measureTheirs(program, name) {
  const { stdout } = await run(`${program} failed`, [
    program,
    `--benchmark_filter=^${name}$`,
    '--benchmark_min_time=0.005',
    '--benchmark_repetitions=15',
    '--benchmark_format=json',
  ]);
  /** @type {{aggregate_name?: string, real_time: number}[]} */
  const rows = JSON.parse(stdout).benchmarks;
  return { theirs: rows.find((row) => row.aggregate_name === 'median')?.real_time ?? NaN };
}

/** @type {import('../peer.js').Peer} */
export const gbench = {
  name: 'gbench',
  description: 'one file, built with twintick and with Google Benchmark',
  async prepare({ scratch, log }) {
    const theirs = await buildWithGoogleBenchmark(SOURCE, FLAGS, scratch);
    const bundle = await buildSuite({ sources: [SOURCE], flags: FLAGS, kinds: ['native'], log });
    const { stdout } = await run(`${theirs} failed`, [theirs, '--benchmark_list_tests']);
    const bounds = { atLeast: 1 / AGREEMENT, atMost: AGREEMENT };
    return stdout
      .trim()
      .split('\n')
      .map((name) => ({
        contestants: [
          () => measureOurs([path.join(bundle, 'bench')], [name]),
          () => measureTheirs(theirs, name),
        ],
        targets: [{ title: name, ours: name, theirs: ['theirs'], ...bounds }],
      }));
  },
};
