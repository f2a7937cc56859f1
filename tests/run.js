// `npm test` builds, then runs every *.test.js; `npm test -- WORD...` those whose path has a WORD.

import { spawnSync } from 'node:child_process';
import { builtInBundle } from '../shell/build/index.js';
import { packageRoot } from '../shell/build/toolchain.js';
import { UserError } from '../portable/errors.js';
import { listFiles } from '../shell/setup/digest.js';

const words = process.argv.slice(2);
const files = listFiles(packageRoot, 'tests').filter(
  (file) =>
    file.endsWith('.test.js') && (!words.length || words.some((word) => file.includes(word))),
);

try {
  if (!files.length) throw new UserError(`${words.join(' ')}: no test file has this in its path`);
  // Up front, where its progress shows and no test's time limit applies.
  await builtInBundle({ log: console.error });
  // One file at a time: browsers and timings do not share two cores well.
  const args = ['--test', '--test-concurrency=1', '--test-reporter=spec', ...files];
  process.exitCode =
    spawnSync(process.execPath, args, { cwd: packageRoot, stdio: 'inherit' }).status ?? 1;
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
