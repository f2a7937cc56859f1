// What `npm run calibrate` and `npm run speed` share: real commands, timed, in a scratch folder.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { onExit } from 'signal-exit';
import { UserError } from '../portable/errors.js';

/** @param {string} file a path in the checkout */
export const inCheckout = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'twintick-benchmark-'));
onExit(() => fs.rmSync(scratch, { recursive: true, force: true }));

/**
 * Exit status 1 is a finding, such as a regression; any other failure ends the benchmark.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @param {(number | null)[]} [expected] the statuses that do not end it, if not those
 */
export function timed([program, ...args], options, expected = [0, 1]) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: scratch,
    maxBuffer: 2 ** 30,
    ...options,
    encoding: 'utf8',
  });
  if (!expected.includes(status)) throw new UserError(`${program} failed: ${stderr}`);
  return { status, stdout, stderr, seconds: (performance.now() - began) / 1000 };
}

/** @param {string[]} args */
export const twintick = (...args) => [process.execPath, inCheckout('shell/twintick.js'), ...args];

/**
 * The command line: some of `parts` (default: `usual`), and options that each take a value.
 * @template {string} Name
 * @param {string[]} parts
 * @param {string[]} usual
 * @param {Record<Name, string>} defaults
 */
export function readCommandLine(parts, usual, defaults) {
  const entries = Object.entries(defaults);
  const flags = entries.map(([name, value]) => ` [--${name} ${value}]`).join('');
  const usage = new UserError(`usage: [${parts.join('|')}]...${flags}`);
  const options = Object.fromEntries(entries.map(([name]) => [name, { type: 'string' }]));
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: /** @type {Record<string, {type: 'string'}>} */ (options),
    });
    if (!positionals.every((part) => parts.includes(part))) throw usage;
    return { chosen: positionals.length ? positionals : usual, values: { ...defaults, ...values } };
  } catch {
    throw usage;
  }
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {string} given the value of `--release`, which may be empty
 * @returns {string} the folder of that checkout
 */
export function releaseFolder(given) {
  const root = given && path.resolve(process.env.INIT_CWD ?? '', given);
  if (root && !fs.existsSync(path.join(root, 'node_modules'))) {
    throw new UserError(`--release ${root}: not a built checkout; run npm run build there`);
  }
  return root;
}
