import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSuite } from '../../../shell/builders/index.js';
import { run } from '../../../shell/toolchain/run.js';
import { measureOurs, reportedRows } from '../peer.js';
import { buildWithGoogleBenchmark } from './library.js';

/** @import {Times} from '../peer.js' */

const SOURCE = fileURLToPath(new URL('workloads.cpp', import.meta.url));
const TWINTICK = fileURLToPath(new URL('../../../shell/twintick.js', import.meta.url));
// A loop of a few cycles can take twice as long for lying across a boundary. The two programs are
// laid out differently, so both align their loops.
const FLAGS = ['-O3', '-DNDEBUG', '-falign-functions=64', '-falign-loops=64'];
const AGREEMENT = 1.15;
const LONG_CALL_SECONDS = 0.2;

/**
 * One long call of each benchmark. Each has a process of its own, or a static table would lie idle
 * while the others run.
 * @param {string} program
 * @param {string[]} names
 */
async function measureGoogle(program, names) {
  /** @type {Times} */
  const times = {};
  for (const name of names) {
    const { stdout } = await run(`${program} failed`, [
      program,
      `--benchmark_filter=^${name}$`,
      `--benchmark_min_time=${LONG_CALL_SECONDS}`,
      '--benchmark_format=json',
    ]);
    times[`google ${name}`] = JSON.parse(stdout).benchmarks[0].real_time;
  }
  return times;
}

/**
 * Every target that is found takes its turns.
 * @param {string} bundle
 * @param {string} scratch
 * @returns {Promise<Times>}
 */
async function measureInLockStep(bundle, scratch) {
  const out = path.join(scratch, 'lock-step.json');
  const command = [process.execPath, TWINTICK, 'run', bundle, '--rounds', '3', '--out', out];
  const rows = await reportedRows(command);
  return Object.fromEntries(rows.map((row) => [`${row.target} ${row.benchmark}`, +row.time_ns]));
}

/**
 * A fixed count makes a sample one whole call, after warm-up calls of that length.
 * @param {string} bundle
 * @param {Map<string, number>} counts
 */
async function measureLongCallsUnderNode(bundle, counts) {
  /** @type {Times} */
  const times = {};
  for (const [name, count] of counts) {
    const program = [process.execPath, path.join(bundle, 'bench.js')];
    const fixed = ['--iterations', String(count), '--samples', '1'];
    times[`long call ${name}`] = (await measureOurs([...program, ...fixed], [name]))[name];
  }
  return times;
}

/** @type {import('../peer.js').Peer} */
export const gbench = {
  name: 'gbench',
  description: 'one file in lock-step, against long calls by Google Benchmark and under Node',
  async prepare({ scratch, log }) {
    const google = await buildWithGoogleBenchmark(SOURCE, FLAGS, scratch);
    const bundle = await buildSuite({ sources: [SOURCE], flags: FLAGS, log });
    const { stdout } = await run(`${google} failed`, [google, '--benchmark_list_tests']);
    const names = stdout.trim().split('\n');
    const rough = await measureOurs([process.execPath, path.join(bundle, 'bench.js')], names);
    const counts = new Map(
      names.map((name) => [name, Math.ceil((LONG_CALL_SECONDS * 1e9) / rough[name])]),
    );
    /** @type {(target: string, peer: string) => import('../peer.js').Target[]} */
    const agreement = (target, peer) =>
      names.map((name) => ({
        title: `${name}, ${target}`,
        ours: `${target} ${name}`,
        theirs: [`${peer} ${name}`],
        atLeast: 1 / AGREEMENT,
        atMost: AGREEMENT,
        needsSteadyPeer: true,
      }));
    return [
      {
        contestants: [
          () => measureGoogle(google, names),
          () => measureInLockStep(bundle, scratch),
          () => measureLongCallsUnderNode(bundle, counts),
        ],
        targets: [...agreement('native', 'google'), ...agreement('node', 'long call')],
      },
    ];
  },
};
