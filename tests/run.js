// `npm test` runs every *.test.js; `npm test -- WORD...` those whose path has a WORD; and
// `npm run test:quick` the tier for after each edit. Each file builds what it needs.

import { spawnSync } from 'node:child_process';
import { UserError } from '../portable/errors.js';
import { builtInBundle } from '../shell/builders/index.js';
import { listFiles } from '../shell/cache/digest.js';
import { packageRoot } from '../shell/toolchain/toolchain.js';

/** These build nothing. The tier adds the C++ unit tests, in the native tree alone. */
const QUICK = [
  'builders/deliver',
  'builders/inputs',
  'builders/own-sources',
  'builders/input-states',
  'cache/cap',
  'docs/links',
  'page/arrows',
  'page/charts',
  'toolchain/guard',
].map((name) => `tests/${name}.test.js`);

function runFiles(files, ...options) {
  // One file at a time: browsers and timings do not share two cores well.
  const args = ['--test', '--test-concurrency=1', '--test-reporter=spec', ...options, ...files];
  return spawnSync(process.execPath, args, { cwd: packageRoot, stdio: 'inherit' }).status ?? 1;
}

async function main(words) {
  if (words.includes('--quick')) {
    return runFiles(QUICK) || runFiles(['tests/unit/unit.test.js'], '--test-name-pattern=natively');
  }
  const files = listFiles(packageRoot, 'tests').filter(
    (file) =>
      file.endsWith('.test.js') && (!words.length || words.some((word) => file.includes(word))),
  );
  if (!files.length) throw new UserError(`${words.join(' ')}: no test file has this in its path`);
  // The whole suite needs all of it, and built at once it keeps every core busy.
  if (!words.length) await builtInBundle({ log: console.error });
  return runFiles(files);
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
