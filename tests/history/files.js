import fs from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

const read = (name) => fs.readFileSync(new URL(name, import.meta.url), 'utf8');

export const validate = new Ajv().compile(JSON.parse(read('../../docs/history.schema.json')));

export const linesOf = (text) => text.trimEnd().split('\n');

/** As version 0.3.0 wrote it. Every later one must read it alike. */
export const stored = read('../fixtures/history-1.jsonl');

export function reportOf(content, ...args) {
  const cwd = scratch();
  writeFiles(cwd, { 'twintick-history.jsonl': content });
  return twintick(['history', ...args], { cwd });
}
