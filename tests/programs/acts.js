import { readFileSync } from 'node:fs';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

export const ACTS = readFileSync(new URL('acts.c', import.meta.url), 'utf8');
export const BRIEFLY = ['--rounds', '1', '--samples', '2'];

export const programs = (...rows) => rows.flatMap((row) => ['--program', row]);

export const folderWithActs = (files) => scratch({ 'acts.c': ACTS, ...files });

/** `rows(name)` gives the CSV rows of one benchmark, and `column(name, key)` one cell of each. */
export async function report(args, cwd, env) {
  const ended = await twintick([args[0], '--format', 'csv', ...args.slice(1)], { cwd, env });
  const all = rowsOf(ended.stdout);
  const rows = (name) => all.filter(({ benchmark }) => benchmark === name);
  return { ...ended, all, rows, column: (name, key) => rows(name).map((row) => row[key]) };
}
