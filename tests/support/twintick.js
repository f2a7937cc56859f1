import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import which from 'which';
import { skipFor } from './missing.js';
import { scratch } from './scratch.js';

export const TWINTICK = fileURLToPath(new URL('../../shell/twintick.js', import.meta.url));

/** For a test's `skip` option. */
export const whyNoBun = skipFor(
  !which.sync(process.env.TWINTICK_BUN || 'bun', { nothrow: true }) && 'bun is missing',
);

/**
 * Starts a program, by default in an empty folder. `ended` gives its status and output, and
 * `said(pattern)` waits until its standard error has a match.
 */
export function start(program, args, { env, cwd = scratch() } = {}) {
  const [command, ...first] = program.endsWith('.js') ? [process.execPath, program] : [program];
  const child = spawn(command, [...first, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  const ended = once(child, 'close').then(([status]) => ({ status, cwd, ...output }));
  const said = (pattern) =>
    new Promise((resolve, reject) => {
      const check = () => pattern.test(output.stderr) && resolve();
      check();
      child.stderr.on('data', check);
      ended.then(() => reject(new Error(`it ended without saying ${pattern}:\n${output.stderr}`)));
    });
  return { child, ended, said };
}

export function twintick(args, options) {
  return start(TWINTICK, args, options).ended;
}

/** The rows of a CSV report, by column name. */
export function rowsOf(csv) {
  return parse(csv, { columns: true });
}
