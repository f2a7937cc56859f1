import path from 'node:path';
import { scratch } from './scratch.js';
import { rowsOf, twintick } from './twintick.js';

export const BRIEFLY = ['--rounds', '1', '--samples', '2'];

export const out = () => ['--out', path.join(scratch(), 'results.json')];

/** `rows(name)` gives the CSV rows of one benchmark, and `column(name, key)` one cell of each. */
export async function report(args, cwd, env) {
  const ended = await twintick([args[0], '--format', 'csv', ...args.slice(1)], { cwd, env });
  const all = rowsOf(ended.stdout);
  const rows = (name) => all.filter(({ benchmark }) => benchmark === name);
  return { ...ended, all, rows, column: (name, key) => rows(name).map((row) => row[key]) };
}
