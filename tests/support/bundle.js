import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { rowsOf } from './twintick.js';

export function manifestOf(bundle) {
  return JSON.parse(fs.readFileSync(path.join(bundle, 'twintick.json'), 'utf8'));
}

/** The standard output of one of a bundle's programs, such as `bench` or `bench.js`. */
export function runIn(bundle, program, args, options = {}) {
  const file = path.join(bundle, program);
  const [command, ...first] = program.endsWith('.js') ? [process.execPath, file] : [file];
  return execFileSync(command, [...first, ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
    ...options,
  });
}

/** A short run's rows, by column name. */
export function quickRows(bundle, program, args = [], options = {}) {
  const quick = ['--samples', '2', '--iterations', '2', '--format', 'csv'];
  return rowsOf(runIn(bundle, program, [...args, ...quick], options));
}
