// `npm run speed` times twintick itself, and prints each figure beside its target.

import fs from 'node:fs';
import path from 'node:path';
import { builtInBundle } from '../../shell/build/index.js';
import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { log } from '../../shell/terminal/text.js';
import { inCheckout, median, readCommandLine, scratch, timed, twintick } from '../command.js';
import { pageFigures } from './page.js';

/** @typedef {[what: string, measured: string, target: string]} Figure */

/** @param {number} value */
const seconds = (value) => `${value.toFixed(1)} s`;

/** Makes a Node program print its peak memory, in KiB, as it ends. */
const PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** @type {Record<string, (dist: string) => Iterable<Figure> | AsyncIterable<Figure>>} */
const PARTS = {
  *native(dist) {
    const command = [path.join(dist, 'bench_ffis'), '--filter', '^ffi/direct$', '--format', 'json'];
    const runs = Array.from({ length: 15 }, () => timed(command));
    const ms = 1000 * median(runs.map((run) => run.seconds));
    yield [
      'a native program on one cheap benchmark, start to end',
      `${ms.toFixed(0)} ms`,
      '150 ms',
    ];
    const loops = runs.map((run) => JSON.parse(run.stdout).targets[0].environment.empty_loop_ns);
    yield ['the native loop, per iteration', `${median(loops).toFixed(2)} ns`, '1 ns'];
  },
  *run() {
    const run = timed(twintick('run', '--out', 'default.json'));
    yield ['the default run', seconds(run.seconds), '240 s'];
  },
  *file() {
    const file = path.join(scratch, 'sort.cpp');
    const text = fs.readFileSync(inCheckout('examples/single-file/sort.cpp'), 'utf8');
    const run = twintick('run', file, '--targets', 'native,node');
    fs.writeFileSync(file, text);
    timed([...run, '--list']);
    // No cache has seen this program.
    fs.writeFileSync(file, text.replace('mt19937(1)', `mt19937(${Date.now() % 1e9})`));
    yield ['a changed file, to its native and Node table', seconds(timed(run).seconds), '30 s'];
    yield ['the same again, measuring aside', seconds(timed([...run, '--list']).seconds), '3 s'];
  },
  *report(dist) {
    const many = ['--filter', '^ffi/direct$', '--iterations', '50', '--samples', '1000000'];
    timed([path.join(dist, 'bench_ffis'), ...many, '--out', 'million.json']);
    const [node, ...args] = twintick('report', 'million.json');
    const report = timed([node, '--import', PEAK, ...args]);
    const megabytes = ((Number(report.stderr) * 1024) / 1e6).toFixed(0);
    yield [
      'a report of a million samples',
      `${seconds(report.seconds)}, ${megabytes} MB`,
      '5 s, 500 MB',
    ];
  },
  page: pageFigures,
  *setup() {
    const clone = path.join(scratch, 'clone');
    timed(['git', 'clone', inCheckout(''), clone]);
    const env = { ...process.env, TWINTICK_CACHE: path.join(scratch, 'cache') };
    const build = () => seconds(timed(['npm', 'run', 'build'], { cwd: clone, env }).seconds);
    yield ['set-up and build, from a fresh clone and an empty cache', build(), '600 s'];
    yield ['the same again', build(), 'redoes nothing'];
  },
};

runProgram('speed', async () => {
  const { chosen } = readCommandLine(
    Object.keys(PARTS),
    ['native', 'file', 'report', 'run', 'page'],
    {},
  );
  const dist = await builtInBundle({ log });
  console.log(`${machine.cpu}, ${machine.cores} cores, Node ${process.version}`);
  for (const part of chosen) {
    for await (const [what, measured, target] of PARTS[part](dist)) {
      console.log(`${what}: ${measured} (target: ${target})`);
    }
  }
  return EXIT.fine;
});
