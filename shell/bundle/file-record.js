// A bundle's list of its own files, with their digests.

import fs from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digestFile, listFiles } from '../cache/digest.js';

const RECORD = '.twintick-files.json';

/** @typedef {Record<string, string>} FileDigests */

/** @param {string} bundle */
export function recordContents(bundle) {
  const files = listFiles(bundle, '').map((file) => [file, digestFile(path.join(bundle, file))]);
  return writeRecord(bundle, Object.fromEntries(files));
}

/**
 * @param {string} folder
 * @param {FileDigests} files
 */
export async function writeRecord(folder, files) {
  const record = path.join(folder, RECORD);
  await writeFile(`${record}.part`, `${JSON.stringify(files, null, 2)}\n`);
  await rename(`${record}.part`, record);
}

/**
 * @param {string} folder
 * @returns {FileDigests}
 */
export function readRecord(folder) {
  const record = path.join(folder, RECORD);
  if (!fs.existsSync(record)) return {};
  const inside = (/** @type {string} */ file) =>
    path.resolve(folder, file).startsWith(path.join(folder, path.sep));
  try {
    const entries = Object.entries(JSON.parse(fs.readFileSync(record, 'utf8')));
    return Object.fromEntries(entries.filter(([file]) => inside(file)));
  } catch {
    throw new UserError(`${record}: damaged; remove the old bundle, or choose another folder`);
  }
}

/**
 * Whether a delivery to the folder is under way, or was cut short.
 * @param {string} folder
 */
export function isHalfDelivered(folder) {
  return Object.values(readRecord(path.resolve(folder))).includes('');
}
