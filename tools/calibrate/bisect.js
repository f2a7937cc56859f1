// `node tools/calibrate/bisect.js` plants a slowdown that only wasm has in one of many commits, and
// prints how often `twintick bisect` names that commit.

import { machine } from '../../shell/driver/machine.js';
import { EXIT, runProgram } from '../../shell/terminal/program.js';
import { log, print } from '../../shell/terminal/text.js';
import { median, readCommandLine, timed, twintick } from '../command.js';
import { makeRepository, otherFunctions } from './repository.js';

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
 * @param {number} commit
 * @param {number} percent of further steps under wasm
 */
function library(commit, percent) {
  return `#include <cstdint>
${otherFunctions(commit)}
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
  const culprit = 1 + Math.floor(Math.random() * commits);
  const { cwd, hashes } = makeRepository(commits + 1, (commit) => ({
    'bench.cpp': BENCHMARK,
    'library.h': library(commit, commit < culprit ? 0 : percent),
  }));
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
