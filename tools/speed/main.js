// `npm run speed` times twintick itself, and prints each figure beside its target. With --release DIR
// the waiting times are also taken on that checkout.

import path from 'node:path';
import { builtInBundle } from '../../shell/builders/index.js';
import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { log } from '../../shell/terminal/text.js';
import { inCheckout, median, readCommandLine, releaseFolder, timed, twintick } from '../command.js';
import { pageFigures } from './page.js';
import * as waiting from './waiting.js';

/** @typedef {[what: string, measured: string, target: string]} Figure */

/** Makes a Node program print its peak memory, in KiB, as it ends. */
const PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** @typedef {Iterable<Figure> | AsyncIterable<Figure>} Figures */

/** @type {Record<string, (subject: waiting.Subject) => Figures>} */
const WAITING = {
  edit: waiting.editFigures,
  size: waiting.sizeFigures,
  run: waiting.defaultRunFigures,
  installed: waiting.installedFigures,
  row: waiting.oneRowFigures,
  first: waiting.firstTableFigures,
  setup: waiting.setUpFigures,
};

/** @type {Record<string, (dist: string) => Figures>} */
const OF_THE_BUNDLE = {
  *native(dist) {
    const command = [path.join(dist, 'bench_ffis'), '--filter', '^ffi/direct$', '--format', 'json'];
    const runs = Array.from({ length: 15 }, () => timed(command));
    const ms = 1000 * median(runs.map((run) => run.seconds));
    yield [
      'a native program on one cheap benchmark, start to end',
      `${ms.toFixed(0)} ms`,
      '250 ms',
    ];
    const loops = runs.map((run) => JSON.parse(run.stdout).targets[0].environment.empty_loop_ns);
    yield ['the native loop, per iteration', `${median(loops).toFixed(2)} ns`, '1 ns'];
  },
  *report(dist) {
    const many = ['--filter', '^ffi/direct$', '--iterations', '50', '--samples', '1000000'];
    timed([path.join(dist, 'bench_ffis'), ...many, '--out', 'million.json']);
    const [node, ...args] = twintick('report', 'million.json');
    const report = timed([node, '--import', PEAK, ...args]);
    const megabytes = ((Number(report.stderr) * 1024) / 1e6).toFixed(0);
    yield [
      'a report of a million samples',
      `${waiting.seconds(report.seconds)}, ${megabytes} MB`,
      '5 s, 500 MB',
    ];
  },
  page: pageFigures,
};

/** @param {Figures} figures */
async function collect(figures) {
  const all = [];
  for await (const figure of figures) all.push(figure);
  return all;
}

runProgram('speed', async () => {
  const { chosen, values } = readCommandLine(
    ['quick', ...Object.keys({ ...WAITING, ...OF_THE_BUNDLE })],
    ['quick', 'edit', 'size', 'native', 'report', 'run', 'page'],
    { release: '' },
  );
  const here = { root: inCheckout(''), env: process.env };
  const root = releaseFolder(values.release);
  console.log(`${machine.cpu}, ${machine.cores} cores, Node ${process.version}`);
  for (const part of chosen) {
    const measure = WAITING[part];
    const figures = await collect(
      part === 'quick'
        ? waiting.quickFigures(root ? [here, { ...here, root }] : [here])
        : (measure?.(here) ?? OF_THE_BUNDLE[part](await builtInBundle({ log }))),
    );
    const before = part in WAITING && root ? await collect(measure({ ...here, root })) : [];
    for (const [index, [what, measured, target]] of figures.entries()) {
      const release = before[index] ? `release: ${before[index][1]}; ` : '';
      console.log(`${what}: ${measured} (${release}target: ${target})`);
    }
  }
  return EXIT.fine;
});
