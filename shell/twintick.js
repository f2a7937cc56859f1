#!/usr/bin/env node
// The twintick command. Its options are read by the core module, which may have to be built first,
// so what a newcomer or a broken machine needs is answered here without it.

import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { coreDirectory } from './build/index.js';
import { build } from './commands/build.js';
import { compare } from './commands/compare.js';
import { report } from './commands/report.js';
import { run } from './commands/run.js';
import { serve } from './commands/serve.js';
import { loadCore } from './load-core.js';
import { doctor } from './doctor.js';
import { UserError } from '../portable/errors.js';
import { htmlReport } from './page/html-report.js';
import { EXIT, runProgram } from './terminal/program.js';
import { log, print } from './terminal/text.js';

/** @type {[string, typeof run][]} */
const COMMANDS = [
  ['run', run],
  ['build', build],
  ['report', (core, invocation) => report(core, invocation, { htmlReport })],
  ['compare', compare],
  ['serve', serve],
];

const OVERVIEW = `twintick measures the same C++ natively, under Node and in browsers, and compares the targets.

Usage: twintick COMMAND [OPTIONS]

  run [FILE.cpp... | PROJECT | BUNDLE]   Build, measure in lock-step, report
  build FILE.cpp... -o DIR               Make a bundle to hand to someone
  report RESULTS.json...                 Report from saved results, side by side
  compare OLD NEW                        A verdict for each benchmark and target
  serve [BUNDLE]                         Serve the page, with threads and a fine clock
  doctor                                 What is installed, and how to get the rest

twintick COMMAND --help lists a command's options.
`;

/**
 * @param {string[]} args
 * @returns {Promise<string | undefined>} the answer, if it takes no core module
 */
async function answerAtOnce([name = 'help', ...rest]) {
  if (['help', '--help', '-h'].includes(name)) return OVERVIEW;
  if (name === '--version') {
    const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
    return `twintick ${JSON.parse(manifest).version}\n`;
  }
  if (name !== 'doctor') return undefined;
  if (rest.length === 0) return doctor();
  if (['--help', '-h'].includes(rest[0])) return OVERVIEW;
  throw new UserError(`doctor takes no options, but got ${inspect(rest[0])}`);
}

runProgram('twintick', async () => {
  const args = process.argv.slice(2);
  const answer = await answerAtOnce(args);
  if (answer !== undefined) {
    await print(answer);
    return EXIT.fine;
  }
  const command = new Map(COMMANDS).get(args[0]);
  if (!command) throw new UserError(`unknown command ${inspect(args[0])}; see twintick --help`);

  const core = await loadCore(await coreDirectory({ log }));
  const invocation = core.parse({ kind: 'twintick', name: 'twintick' }, args);
  if (invocation.command !== 'help') return command(core, invocation);
  await print(invocation.text);
  return EXIT.fine;
});
