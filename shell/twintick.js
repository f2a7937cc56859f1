#!/usr/bin/env node
// The twintick command. Its options are read by the core module, which a checkout has to build first,
// so what a newcomer or a broken machine needs is answered here without it.

import './toolchain/supported.js';
import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { UserError } from '../portable/errors.js';
import { cacheCap, trimCache } from './cache/cap.js';
import { cachePath } from './cache/entries.js';
import { resolve } from './commands/job.js';
import { loadCore } from './load-core.js';
import { htmlReport } from './page/html-report.js';
import { coreDirectory } from './products/products.js';
import { parseWithSettings } from './settings/index.js';
import { EXIT, runProgram } from './terminal/program.js';
import { log, print } from './terminal/text.js';

/**
 * Only the one that is called for is loaded.
 * @type {[string, () => Promise<(job: import('./commands/job.js').Job) => Promise<number>>][]}
 */
const COMMANDS = [
  ['run', async () => (await import('./commands/run.js')).run],
  ['build', async () => (await import('./commands/build.js')).build],
  ['report', async () => (await import('./commands/report.js')).report],
  ['compare', async () => (await import('./commands/compare.js')).compare],
  ['bisect', async () => (await import('./commands/bisect.js')).bisect],
  ['history', async () => (await import('./commands/history.js')).history],
  ['explain', async () => (await import('./commands/explain.js')).explain],
  ['size', async () => (await import('./commands/size.js')).size],
  ['serve', async () => (await import('./commands/serve.js')).serve],
];

const OVERVIEW = `twintick measures the same C++ natively, under Node and in browsers, and compares the targets.

Usage: twintick COMMAND [OPTIONS]

  run [FILE.cpp... | PROJECT | BUNDLE]   Build, measure in lock-step, report
  build FILE.cpp... -o DIR               Make a bundle to hand to someone
  report RESULTS.json...                 Report from saved results, side by side
  compare OLD NEW                        A verdict for each benchmark and target
  compare --base REV SOURCE...           The same, for the working tree against a git revision
  bisect --good REV --bad REV SOURCE...  Find the commit that made it slower
  history [--from REV SOURCE...]         A curve over commits, with its steps and drift
  explain SOURCE... --filter REGEX       Why a column is slower, function by function
  size SOURCE... | FILE.wasm             Where the bytes are; with --base REV, what grew
  serve [BUNDLE]                         Serve the page, with threads and a fine clock
  doctor                                 What is installed, and how to get the rest

twintick COMMAND --help lists a command's options. A twintick.toml can hold them.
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
  if (rest.length === 0) return (await import('./doctor.js')).doctor();
  if (['--help', '-h'].includes(rest[0])) return OVERVIEW;
  throw new UserError(`doctor takes no options, but got ${inspect(rest[0])}`);
}

async function main() {
  const args = process.argv.slice(2);
  const answer = await answerAtOnce(args);
  if (answer !== undefined) {
    await print(answer);
    return EXIT.fine;
  }
  const loadCommand = new Map(COMMANDS).get(args[0]);
  if (!loadCommand) throw new UserError(`unknown command ${inspect(args[0])}; see twintick --help`);

  // A mistake in it is refused now, and not after a long run.
  cacheCap();
  const core = await loadCore(await coreDirectory({ log }));
  const invocation = parseWithSettings(core, args);
  if (invocation.command === 'help') {
    await print(invocation.text);
    return EXIT.fine;
  }
  const status = await (await loadCommand())(resolve(core, invocation, htmlReport));
  if (status === EXIT.fine || status === EXIT.failed) trimCache();
  return status;
}

runProgram('twintick', main, cachePath());
