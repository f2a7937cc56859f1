// `npm run calibrate` runs the real gate on known truths, and prints how often it is right.

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { machine } from '../shell/driver/machine.js';
import { UserError } from '../shell/errors.js';
import { EXIT, runProgram } from '../shell/terminal/program.js';
import { inCheckout, median, readCommandLine, scratch, timed, twintick } from './command.js';

/** Spins and rests by turns, for 20 to 400 ms each, and ends when its parent does. */
const BURSTY = `
  const spell = () => 20 + Math.random() * 380;
  process.stdin.resume().on('end', process.exit);
  (function burst() {
    for (const end = performance.now() + spell(); performance.now() < end; );
    setTimeout(burst, spell());
  })();`;

/** @param {number} percent */
function bundleSlowedBy(percent) {
  const built = path.join(scratch, 'built');
  if (!fs.existsSync(built)) {
    fs.writeFileSync(path.join(scratch, 'slowdown.txt'), '0');
    const source = inCheckout('benchmarks/calibration_suite.cpp');
    timed(twintick('build', source, '--data', 'slowdown.txt', '-o', built));
  }
  const copy = fs.mkdtempSync(path.join(scratch, 'bundle-'));
  fs.cpSync(built, copy, { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(path.join(copy, 'twintick.json'), 'utf8'));
  fs.writeFileSync(path.join(copy, manifest.data.files[0].file), String(percent));
  return copy;
}

/**
 * @param {string[]} args of `twintick compare`
 * @returns {{rows: Record<string, string>[], failed: boolean, seconds: number}}
 */
function compare(args) {
  const { stdout, status, seconds } = timed(twintick('compare', ...args, '--format', 'csv'));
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

/**
 * @param {{rows: Record<string, string>[]}[]} runs
 * @param {string} verdict
 */
function share(runs, verdict) {
  const rows = runs.flatMap((run) => run.rows);
  const ratios = rows.map((row) => Number(row.ratio));
  const range = `${Math.min(...ratios).toFixed(3)} to ${Math.max(...ratios).toFixed(3)}`;
  const count = rows.filter((row) => row.verdict === verdict).length;
  return `${count} of ${rows.length} benchmarks ${verdict}; ratios from ${range}`;
}

/** @typedef {{target: string, runs: number, steps: number[]}} Trial */

/**
 * @param {Trial} trial
 * @param {number} percent
 * @param {string[]} [flags]
 */
function compareSlowed({ target, runs }, percent, flags = []) {
  const sides = [bundleSlowedBy(0), bundleSlowedBy(percent)];
  return times(runs, () => compare([...sides, '--targets', target, ...flags]));
}

/** @param {{failed: boolean}[]} runs */
const alarms = (runs) => `${runs.filter((run) => run.failed).length} of ${runs.length} runs failed`;

/** @type {Record<string, (trial: Trial) => Iterable<string>>} */
const PARTS = {
  *same(trial) {
    const runs = compareSlowed(trial, 0);
    yield `suite against itself: ${alarms(runs)}; ${share(runs, 'unchanged')}`;
  },
  *slower(trial) {
    for (const percent of [20, 10]) {
      yield `${percent}% slower: ${share(compareSlowed(trial, percent), 'regressed')}`;
    }
  },
  *time(trial) {
    const runs = compareSlowed({ ...trial, runs: 3 }, 0, ['--filter', '^hash$']);
    const seconds = median(runs.map((run) => run.seconds)).toFixed(1);
    yield `one unchanged benchmark: cleared in ${seconds} s, the whole command`;
  },
  *smallest(trial) {
    for (const percent of trial.steps) {
      const runs = compareSlowed(trial, percent, ['--margin', '1']);
      yield `${percent}% slower, --margin 1: ${share(runs, 'regressed')}`;
    }
  },
  *files({ target, runs }) {
    const bundle = bundleSlowedBy(0);
    const files = Array.from({ length: runs + 1 }, (_, index) => `${index}.json`);
    for (const file of files) timed(twintick('run', bundle, '--targets', target, '--out', file));
    const compared = files.slice(1).map((file, index) => compare([files[index], file]));
    yield `results files of one suite, each against the next: ${alarms(compared)}`;
  },
};

runProgram('calibrate', async () => {
  const { chosen, values } = readCommandLine(Object.keys(PARTS), Object.keys(PARTS), {
    runs: '25',
    targets: 'native,node',
    beside: 'nothing,bursty',
    steps: '1.5,2,3,4,6',
  });
  const runs = Number(values.runs);
  const steps = values.steps.split(',').map(Number);
  const neighbours = values.beside.split(',');
  if (!Number.isInteger(runs) || runs < 1 || !steps.every((step) => step > 0)) {
    throw new UserError('--runs takes a whole number, and --steps percentages, all above 0');
  }
  if (!neighbours.every((name) => ['nothing', 'bursty'].includes(name))) {
    throw new UserError('--beside takes nothing, bursty or both');
  }

  bundleSlowedBy(0);
  console.log(`${machine.cpu}, ${machine.cores} cores, Node ${process.version}`);
  for (const beside of neighbours) {
    const noise = beside === 'bursty' ? spawn(process.execPath, ['-e', BURSTY]) : undefined;
    try {
      for (const target of values.targets.split(',')) {
        console.log(`\n${target}, beside ${noise ? 'a bursty process' : 'nothing'}`);
        for (const part of chosen) {
          for (const line of PARTS[part]({ target, runs, steps })) console.log(`  ${line}`);
        }
      }
    } finally {
      noise?.kill();
    }
  }
  return EXIT.fine;
});
