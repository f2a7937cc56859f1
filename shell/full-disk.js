// A disk that has no room left, whether twintick finds that out or a tool that it runs.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { causeOf } from './disk.js';

const CODES = ['ENOSPC', 'EDQUOT', 'EFBIG'];
const TOOLS_WORDS = /(no space left on device|disk quota exceeded)['.]?$/im;
/** With less than this, no build can work. */
const NO_BYTES = 1 << 20;
/** A failed write may take its unfinished file with it, so a full disk can have some room again. */
const FEW_BYTES = 64 << 20;

/** @param {any} error */
export const isFullDisk = (error) => CODES.includes(error?.code);

/**
 * @param {string} folder
 * @returns {number} Infinity if that is not known
 */
function freeBytes(folder) {
  try {
    const { bavail, bsize, blocks } = fs.statfsSync(folder);
    return blocks > 0 ? bavail * bsize : Infinity;
  } catch {
    return Infinity;
  }
}

/**
 * Some tools, such as CMake, do not name this cause.
 * @param {string[]} command one that has failed, with its working folder
 * @param {string} output
 * @param {string} cache its folder
 * @returns {Error | undefined} if it was for want of room. That is no UserError, which would pass
 *   for a fault of the sources, and be stepped over or remembered.
 */
export function fullDiskBehind([program, ...words], output, cache) {
  const inCache = words.some((word) => word.includes(cache));
  if (!TOOLS_WORDS.test(output) && !(inCache && freeBytes(cache) < NO_BYTES)) return undefined;
  const message = `${path.basename(program)}: no space left on device`;
  return Object.assign(new Error(message), { code: 'ENOSPC' });
}

/**
 * @param {any} error
 * @param {string} [cache] its folder, if the program has one
 * @returns {string | undefined} the cause and the remedy, if the error is a want of room
 */
export function fullDiskText(error, cache) {
  if (!isFullDisk(error)) return undefined;
  // A failed write does not name its file.
  const file = error.dest ?? error.path;
  const cause = `${file ? `${file}: ` : ''}${causeOf(error)}`;
  const full = [
    ['the cache', cache, 'TWINTICK_CACHE'],
    ['the temporary folder', os.tmpdir(), 'TMPDIR'],
  ].find(
    ([, folder]) =>
      folder && (file?.startsWith(folder + path.sep) || freeBytes(folder) < FEW_BYTES),
  );
  if (!full) return `cannot write a file (${cause}); make room on its disk`;
  const [name, folder, variable] = full;
  return `${name}, ${folder}, is full (${cause}); make room there, or set ${variable} to another folder`;
}
