// `npm run calibrate` runs the real gate on known truths, and prints how often it is right.

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { UserError } from '../../portable/errors.js';
import { buildSuite, builtInBundle } from '../../shell/builders/index.js';
import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { log } from '../../shell/terminal/text.js';
import {
  inCheckout,
  median,
  readCommandLine,
  releaseFolder,
  scratch,
  timed,
  twintick,
} from '../command.js';

/** Spins and rests by turns, for 20 to 400 ms each, and ends when its parent does. */
const BURSTY = `
  const spell = () => 20 + Math.random() * 380;
  process.stdin.resume().on('end', process.exit);
  (function burst() {
    for (const end = performance.now() + spell(); performance.now() < end; );
    setTimeout(burst, spell());
  })();`;

const SUITE = inCheckout('tools/calibrate/suite.cpp');
const ROWS = ['hash', 'scan', 'search', 'allocate'];

/** The new side has more code, linked first. Like a real change, that moves all the rest. */
const SOURCES = { old: [SUITE], new: [inCheckout('tools/calibrate/unrelated.cpp'), SUITE] };

/**
 * The two bundles are as `compare` builds its sides, with their other link orders.
 * @param {string} release the checkout to build two more with, if any
 */
async function buildSides(release) {
  process.chdir(scratch);
  fs.writeFileSync('slowdown.txt', '0');
  for (const [side, sources] of Object.entries(SOURCES)) {
    await buildSuite({ sources, data: ['slowdown.txt'], compared: true, output: side, log });
    const words = ['build', ...sources, '--data', 'slowdown.txt', '-o', `${side}-of-release`];
    if (release) timed(commandOf(release, ...words));
  }
}

/**
 * @param {string} release or nothing, for this checkout
 * @param {string[]} args
 */
const commandOf = (release, ...args) =>
  release
    ? [process.execPath, path.join(release, 'shell/twintick.js'), ...args]
    : twintick(...args);

/**
 * @param {keyof typeof SOURCES} side
 * @param {number} [percent] of extra work
 * @param {string} [release]
 */
function bundleOf(side, percent = 0, release = '') {
  const built = path.join(scratch, release ? `${side}-of-release` : side);
  const copy = fs.mkdtempSync(path.join(scratch, 'bundle-'));
  fs.cpSync(built, copy, { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(path.join(copy, 'twintick.json'), 'utf8'));
  fs.writeFileSync(path.join(copy, manifest.data.files[0].file), String(percent));
  return copy;
}

/**
 * @param {string[]} args of `twintick compare`
 * @param {string} [release]
 * @returns {{rows: Record<string, string>[], failed: boolean, seconds: number}}
 */
function compare(args, release = '') {
  const { stdout, status, seconds } = timed(
    commandOf(release, 'compare', ...args, '--format', 'csv'),
  );
  const rows = /** @type {Record<string, string>[]} */ (parse(stdout, { columns: true }));
  const broken = rows.find(({ verdict }) => verdict === 'error');
  if (broken) throw new UserError(`${broken.benchmark}: ${broken.message}`);
  return { rows, failed: status === 1, seconds };
}

/**
 * @template T
 * @param {number} count
 * @param {() => T} work
 */
const times = (count, work) => Array.from({ length: count }, work);

/** @param {{rows: Record<string, string>[]}[]} runs */
function tally(runs) {
  const rows = runs.flatMap((run) => run.rows).filter(({ verdict }) => verdict !== 'skipped');
  const verdicts = rows.map(({ verdict, message }) =>
    message.startsWith('suspected') ? 'suspected but not confirmed' : verdict,
  );
  const counts = [...new Set(verdicts)]
    .sort()
    .map((verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`);
  const ratios = rows.map((row) => Number(row.ratio));
  const range = `${Math.min(...ratios).toFixed(3)} to ${Math.max(...ratios).toFixed(3)}`;
  return `of ${rows.length} benchmarks ${counts.join(', ')}; ratios from ${range}`;
}

/** @typedef {{target: string, runs: number, steps: number[], release: string}} Trial */

/**
 * @param {Trial} trial
 * @param {number} percent
 * @param {string[]} [flags]
 */
function compareSlowed({ target, runs }, percent, flags = []) {
  const sides = [bundleOf('old'), bundleOf('new', percent)];
  return times(runs, () => compare([...sides, '--targets', target, ...flags]));
}

/**
 * The time of one benchmark under the bundle's own program, with no turns.
 * @param {string} bundle
 * @param {string} target
 * @param {string[]} filter
 */
function timeAlone(bundle, target, filter) {
  const program =
    target === 'native'
      ? [path.join(bundle, 'bench')]
      : [process.execPath, path.join(bundle, 'bench.js')];
  const { stdout } = timed([...program, ...filter, '--format', 'json']);
  return JSON.parse(stdout).derived.rows[0].ns.time;
}

/** @param {{failed: boolean}[]} runs */
const alarms = (runs) => `${runs.filter((run) => run.failed).length} of ${runs.length} runs failed`;

/** @type {Record<string, (trial: Trial) => Iterable<string>>} */
const PARTS = {
  *same(trial) {
    const runs = compareSlowed(trial, 0);
    yield `suite against itself: ${alarms(runs)}; ${tally(runs)}`;
  },
  *builtin({ target, runs }) {
    const dist = inCheckout('dist');
    const compared = times(runs, () => compare([dist, dist, '--targets', target]));
    yield `built-in suites against themselves: ${alarms(compared)}; ${tally(compared)}`;
  },
  *slower(trial) {
    for (const percent of [20, 10]) {
      yield `${percent}% slower: ${tally(compareSlowed(trial, percent))}`;
    }
  },
  *time(trial) {
    const runs = compareSlowed({ ...trial, runs: 5 }, 0, ['--filter', '^hash$']);
    const seconds = median(runs.map((run) => run.seconds)).toFixed(1);
    yield `one unchanged benchmark: cleared in ${seconds} s, the whole command`;
  },
  *smallest(trial) {
    for (const percent of trial.steps) {
      const runs = compareSlowed(trial, percent, ['--margin', '1']);
      yield `${percent}% slower, --margin 1: ${tally(runs)}`;
    }
  },
  *soon({ target, runs, steps, release }) {
    for (const percent of steps) {
      const margin = String((percent || 1) / 2);
      const checkouts = release ? ['', release] : [''];
      const taken = Array.from({ length: runs }, (_, run) =>
        checkouts.map((each) => {
          const sides = [bundleOf('old', 0, each), bundleOf('new', percent, each)];
          const row = `^${ROWS[run % ROWS.length]}$`;
          return compare(
            [...sides, '--targets', target, '--filter', row, '--margin', margin],
            each,
          );
        }),
      );
      for (const [index, each] of checkouts.entries()) {
        const own = taken.map((pair) => pair[index]);
        const seconds = own.map((run) => run.seconds);
        const [usual, most] = [median(seconds), Math.max(...seconds)].map((s) => s.toFixed(1));
        yield `${each ? 'the release, ' : ''}${percent}% slower, --margin ${margin}, a benchmark a run: ${usual} s, at most ${most} s; ${tally(own)}`;
      }
    }
  },
  *cache(trial) {
    const [filter, percent] = [['--filter', '^chase$'], 4700];
    const compared = compareSlowed(trial, percent, filter);
    const sides = [bundleOf('old'), bundleOf('new', percent)];
    const alone = times(2 * trial.runs + 1, () => {
      const [before, after] = sides.map((bundle) => timeAlone(bundle, trial.target, filter));
      return after / before;
    });
    yield (
      `a working set of 768 KiB for 16: ${tally(compared)}; ` +
      `each program by itself gives ${median(alone).toFixed(3)}`
    );
  },
  *files({ target, runs }) {
    const bundle = bundleOf('old');
    const files = Array.from({ length: runs + 1 }, (_, index) => `${index}.json`);
    for (const file of files) timed(twintick('run', bundle, '--targets', target, '--out', file));
    const compared = files.slice(1).map((file, index) => compare([files[index], file]));
    yield `results files of one suite, each against the next: ${alarms(compared)}; ${tally(compared)}`;
  },
};

runProgram('calibrate', async () => {
  const { chosen, values } = readCommandLine(Object.keys(PARTS), ['same', 'slower', 'time'], {
    runs: '5',
    targets: 'native,node',
    beside: 'nothing,bursty',
    steps: '1.5,2,3,4,6',
    release: '',
  });
  const runs = Number(values.runs);
  const steps = values.steps.split(',').map(Number);
  const neighbours = values.beside.split(',');
  if (!Number.isInteger(runs) || runs < 1 || !steps.every((step) => step >= 0)) {
    throw new UserError('--runs takes a whole number above 0, and --steps percentages');
  }
  if (!neighbours.every((name) => ['nothing', 'bursty'].includes(name))) {
    throw new UserError('--beside takes nothing, bursty or both');
  }

  // All building comes first, and not beside the bursty process.
  if (chosen.includes('builtin')) await builtInBundle({ log });
  const release = releaseFolder(values.release);
  await buildSides(release);
  console.log(`${machine.cpu}, ${machine.cores} cores, Node ${process.version}`);
  for (const beside of neighbours) {
    const noise = beside === 'bursty' ? spawn(process.execPath, ['-e', BURSTY]) : undefined;
    try {
      for (const target of values.targets.split(',')) {
        console.log(`\n${target}, beside ${noise ? 'a bursty process' : 'nothing'}`);
        for (const part of chosen) {
          for (const line of PARTS[part]({ target, runs, steps, release }))
            console.log(`  ${line}`);
        }
      }
    } finally {
      noise?.kill();
    }
  }
  return EXIT.fine;
});
