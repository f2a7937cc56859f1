// The bundle of inputs.cpp.

import assert from 'node:assert/strict';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

export const SOURCE = fileURLToPath(new URL('inputs.cpp', import.meta.url));
export const BRIEFLY = ['--samples', '2', '--iterations', '10', '--format', 'csv'];

export async function buildBundle(args = [], options = {}) {
  const bundle = path.join(scratch(), 'bundle');
  const { status, stderr } = await twintick(['build', SOURCE, '-o', bundle, ...args], options);
  assert.equal(status, 0, stderr);
  return bundle;
}
