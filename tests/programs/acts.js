import { readFileSync } from 'node:fs';
import { scratch } from '../support/scratch.js';

export const ACTS = readFileSync(new URL('acts.c', import.meta.url), 'utf8');

export const programs = (...rows) => rows.flatMap((row) => ['--program', row]);

export const folderWithActs = (files) => scratch({ 'acts.c': ACTS, ...files });
