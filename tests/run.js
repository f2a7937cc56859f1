// `npm test` runs every *.test.js; `npm test -- WORD...` those whose path has a WORD; and
// `npm run test:quick` the tier for after each edit. Each file builds what it needs.

import os from 'node:os';
import pLimit from 'p-limit';
import { UserError } from '../portable/errors.js';
import { builtInBundle } from '../shell/builders/index.js';
import { listFiles } from '../shell/cache/digest.js';
import { packageRoot } from '../shell/toolchain/toolchain.js';
import { start } from './support/twintick.js';

/** These build nothing. The tier adds the C++ unit tests, in the native tree alone. */
const QUICK = [
  'builders/deliver',
  'builders/inputs',
  'builders/own-sources',
  'builders/input-states',
  'cache/cap',
  'docs/links',
  'explain/skid',
  'git/clones',
  'git/history',
  'page/arrows',
  'page/charts',
  'programs/times',
  'toolchain/guard',
].map((name) => `tests/${name}.test.js`);

/** These look at a real clock, so each has the machine to itself. */
const TIMED = [
  'docs/tutorial',
  'driver/interruption',
  'driver/processes',
  'driver/within',
  'explain/explain',
  'page/bun',
  'scripts/timing',
  'user/inner-loop',
  'user/slices',
  'user/targets',
  'workloads/real_calls',
].map((name) => `tests/${name}.test.js`);

/** What has failed is said again at the end, which is all that one sees of a long log. */
const failures = [];
const MOST_REPEATED = 4000;

/** Prints the file's report in one piece, and returns the file if it has failed. */
async function runFile(file, options = []) {
  const began = performance.now();
  const args = ['--test', '--test-reporter=spec', ...options, file];
  const { status, stdout, stderr } = await start(process.execPath, args, { cwd: packageRoot })
    .ended;
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`\n${file}: ${status === 0 ? 'passed' : 'FAILED'} in ${seconds} s`);
  process.stdout.write(
    stdout.replace(/^ℹ (suites|pass|todo|duration_ms|\w+ 0$).*\n/gm, '') + stderr,
  );
  failures.push(/^✖ failing tests:$[^]*/m.exec(stdout)?.[0].slice(0, MOST_REPEATED) ?? '');
  return status === 0 ? [] : [file];
}

async function runFiles(files) {
  const perCore = pLimit(os.availableParallelism());
  const untimed = files.filter((file) => !TIMED.includes(file));
  const failed = (await Promise.all(untimed.map((file) => perCore(runFile, file)))).flat();
  for (const file of files.filter((each) => TIMED.includes(each)))
    failed.push(...(await runFile(file)));
  return failed;
}

/** Returns the files that have failed. */
async function runTests(words) {
  if (words.includes('--quick')) {
    const unit = runFile('tests/unit/unit.test.js', ['--test-name-pattern=natively']);
    return [...(await runFiles(QUICK)), ...(await unit)];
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
  const failed = await runTests(process.argv.slice(2));
  for (const text of failures.filter(Boolean)) console.log(`\n${text}`);
  console.log(failed.length ? `\nFAILED: ${failed.join(', ')}` : '\nAll test files have passed');
  process.exitCode = failed.length ? 1 : 0;
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
