// `node tools/calibrate/history.js` plants steps and drift in 100 commits, and prints what
// `twintick history` makes of them, and how long that takes.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { print } from '../../shell/terminal/text.js';
import { readCommandLine, timed, twintick } from '../command.js';
import { makeRepository, otherFunctions } from './repository.js';

/** @import {HistoryCurve} from '../../portable/history-view.js' */

const COMMITS = 100;
const TARGETS = ['native', 'node'];

/** One step of each benchmark's loop. */
const WORK = {
  hash: 'value = mixed(value);',
  scan: 'value = std::accumulate(&words[index % 256 * 16], &words[index % 256 * 16 + 16], value);',
  search: 'value = mixed(value + *std::lower_bound(words.begin(), words.end(), value >> 20U));',
  allocate: "const std::string text(40 + index % 8, 'x'); twintick::keep(text.data());",
};

const BENCHMARKS = `#include <twintick/twintick.h>
#include <algorithm>
#include <numeric>
#include <string>
#include <vector>
#include "library.h"

static std::uint32_t mixed(std::uint32_t value) { return (value ^ (value >> 15U)) * 0x2c1b3c6dU + 1; }
${Object.entries(WORK)
  .map(
    ([name, step]) => `
static void ${name}_loop(twintick::State& state) {
  std::vector<std::uint32_t> words(4097);
  std::iota(words.begin(), words.end(), 0);
  std::uint32_t count = ${name}_steps, value = 1;
  twintick::hide(count);
  twintick::keep(&others[0]);
  for (auto _ : state) {
    for (std::uint32_t index = 0; index < count; ++index) { ${step} }
    twintick::hide(value);
  }
}
TWINTICK_BENCHMARK("${name}", ${name}_loop);`,
  )
  .join('\n')}
`;

/**
 * `hash` gets slower by 3% and faster again, `scan` slower by 0.5% ten times, `search` slower by 3%,
 * and `allocate` stays as it is.
 * @returns {Record<string, Map<number, number>>} the factor that each commit applies
 */
function plantChanges() {
  const between = (/** @type {number} */ low, /** @type {number} */ high) =>
    low + Math.floor(Math.random() * (high - low));
  const start = between(1, 50);
  return {
    hash: new Map([
      [between(1, 45), 1.03],
      [between(55, COMMITS), 1 / 1.03],
    ]),
    scan: new Map(Array.from({ length: 10 }, (_, index) => [start + 5 * index, 1.005])),
    search: new Map([[between(1, COMMITS), 1.03]]),
    allocate: new Map(),
  };
}

/**
 * Every third commit changes no code, unless it has a planted change.
 * @param {ReturnType<typeof plantChanges>} changes
 * @param {number} commit
 */
function filesOf(changes, commit) {
  const counts = Object.entries(changes).map(([name, factors]) => {
    const steps = [...factors].reduce((all, [at, by]) => (at <= commit ? all * by : all), 1000);
    return `constexpr std::uint32_t ${name}_steps = ${Math.round(steps)};`;
  });
  const count = 1 + commit - Math.floor(commit / 3);
  // Without this table the linker would drop them for wasm, and most commits would cost nothing.
  const table = Array.from({ length: count }, (_, index) => `other${index}`).join(', ');
  const others = `${otherFunctions(count)}\nstd::uint32_t (*others[])(std::uint32_t) = {${table}};`;
  return {
    'bench.cpp': BENCHMARKS,
    'library.h': `#include <cstdint>\n${others}\n${counts.join('\n')}\n`,
    'NOTES.txt': `${commit}\n`,
  };
}

/**
 * @param {HistoryCurve} curve
 * @param {Map<number, number>} factors
 */
function describe({ benchmark, target, findings }, factors) {
  const planted = [...factors].map(([at, by]) => `${at}: ${by.toFixed(3)}`).join(', ');
  const found = findings.map(
    ({ finding, old_commit, new_commit, ratio }) =>
      `${finding} ${finding === 'drift' ? `${old_commit} to ` : ''}${new_commit}: ${ratio.toFixed(3)}`,
  );
  return `${benchmark} on ${target}\n  planted ${planted || 'nothing'}\n  found ${found.join(', ') || 'nothing'}\n`;
}

runProgram('calibrate', async () => {
  const { values } = readCommandLine([], [], { file: 'twintick-history.jsonl' });
  const changes = plantChanges();
  const { cwd, hashes } = makeRepository(COMMITS, (commit) => filesOf(changes, commit));
  const file = path.resolve(cwd, values.file);
  const options = ['--targets', TARGETS.join(), '--file', file, '--format', 'json'];
  const command = twintick('history', '--from', hashes[0], 'bench.cpp', ...options);
  const { stdout, seconds } = timed(command, { cwd, stdio: ['ignore', 'pipe', 'inherit'] }, [0]);
  /** @type {HistoryCurve[]} */
  const curves = JSON.parse(stdout).curves;
  const lines = fs.readFileSync(file, 'utf8').trimEnd().split('\n');
  const comparisons = lines.filter((line) => JSON.parse(line).comparison).length;
  await print(
    curves.map((curve) => describe(curve, changes[curve.benchmark])).join('') +
      `${machine.cpu}: ${comparisons} comparisons in ${(seconds / 60).toFixed(1)} minutes, ` +
      `with a load of ${os.loadavg()[2].toFixed(1)} on ${os.availableParallelism()} cores\n`,
  );
  return EXIT.fine;
});
