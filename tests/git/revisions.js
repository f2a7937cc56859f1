import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { digestTree } from '../../shell/cache/digest.js';
import { checkOut } from '../../shell/git/checkout.js';
import { resolveRevision } from '../../shell/git/history.js';
import { scratch } from '../support/scratch.js';

process.env.TWINTICK_CACHE = scratch();

export const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

/** Does the work, and checks that nothing in the folder, or in its `.git`, has changed. */
export async function untouched(folder, work) {
  const state = () => [fs.readdirSync(folder, { recursive: true }), digestTree(folder, ['.'])];
  const before = state();
  const result = await work();
  assert.deepEqual(state(), before);
  return result;
}

/** The folder that has the revision. */
export function folderAt(name, top) {
  return untouched(top, async () => {
    const revision = await resolveRevision(name, top);
    return (await checkOut(revision, { sources: [], log() {} })).folder;
  });
}

export async function withVariables(variables, work) {
  const before = process.env;
  process.env = { ...before, ...variables };
  try {
    return await work();
  } finally {
    process.env = before;
  }
}
