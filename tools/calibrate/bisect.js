// `node tools/calibrate/bisect.js` plants a slowdown that only wasm has in one of many commits, and
// prints how often `twintick bisect` names that commit.

import fs from 'node:fs';
import path from 'node:path';
import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { log, print } from '../../shell/terminal/text.js';
import { median, readCommandLine, scratch, timed, twintick } from '../command.js';

const BENCHMARK = `
#include <twintick/twintick.h>
#include "library.h"

static void hash(twintick::State& state) {
  std::uint32_t value = 1;
  for (auto _ : state) {
    value = mixed(value);
    twintick::hide(value);
  }
}
TWINTICK_BENCHMARK("hash", hash);
`;

/**
 * Each commit adds a function, which moves the code as real changes do.
 * @param {number} commit
 * @param {number} percent of further steps under wasm
 */
function library(commit, percent) {
  const others = Array.from(
    { length: commit },
    (_, index) => `std::uint32_t other${index}(std::uint32_t x) { return x / ${index + 3} + x; }`,
  );
  return `#include <cstdint>
${others.join('\n')}
inline std::uint32_t mixed(std::uint32_t value) {
  std::uint32_t steps = sizeof(void*) == 4 ? ${Math.round(1000 + 10 * percent)} : 1000;
  twintick::hide(steps);
  while (steps-- > 0) value = (value ^ (value >> 15U)) * 0x2c1b3c6dU + 1;
  return value;
}
`;
}

/**
 * @param {number} commits
 * @param {number} percent
 */
function trial(commits, percent) {
  const cwd = fs.mkdtempSync(path.join(scratch, 'history-'));
  const identity = ['-c', 'user.name=twintick', '-c', 'user.email=twintick@example.invalid'];
  const git = (/** @type {string[]} */ ...args) =>
    timed(['git', ...identity, ...args], { cwd }).stdout.trim();
  git('init');
  fs.writeFileSync(path.join(cwd, 'bench.cpp'), BENCHMARK);
  const culprit = 1 + Math.floor(Math.random() * commits);
  const hashes = Array.from({ length: commits + 1 }, (_, commit) => {
    fs.writeFileSync(path.join(cwd, 'library.h'), library(commit, commit < culprit ? 0 : percent));
    git('add', '--all');
    git('commit', '--no-gpg-sign', '--message', `Change ${commit}`);
    return git('rev-parse', 'HEAD');
  });
  const ends = ['--good', hashes[0], '--bad', 'HEAD'];
  const command = twintick('bisect', ...ends, 'bench.cpp', '--targets', 'native,node');
  const { stdout, stderr, seconds } = timed(command, { cwd }, [0, 1, 2]);
  const answer = (stdout || stderr).trimEnd().split('\n').at(-1) ?? '';
  log(`Change ${culprit} is slow; after ${seconds.toFixed(0)} s: ${answer}`);
  const named = hashes.findIndex((hash) => answer.startsWith(hash));
  return { right: named === culprit, wrong: named >= 0 && named !== culprit, seconds };
}

runProgram('calibrate', async () => {
  const { values } = readCommandLine([], [], { trials: '10', commits: '30', percent: '10' });
  const trials = Array.from({ length: +values.trials }, () =>
    trial(+values.commits, +values.percent),
  );
  const count = (/** @type {'right' | 'wrong'} */ key) => trials.filter((each) => each[key]).length;
  await print(
    `${machine.cpu}: a slowdown of ${values.percent}% under Node, among ${values.commits} commits\n` +
      `Found in ${count('right')} of ${trials.length} searches, and another commit blamed in ` +
      `${count('wrong')}; median ${median(trials.map(({ seconds }) => seconds)).toFixed(0)} s\n`,
  );
  return EXIT.fine;
});
