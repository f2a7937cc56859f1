// Copies a bundle from the cache into a folder of the user's. A bundle lists its own files, so that
// only those are ever replaced or removed.

import fs from 'node:fs';
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digest, digestFile } from '../cache/digest.js';
import { cachePath, withLock } from '../cache/entries.js';
import { readRecord, writeRecord } from './file-record.js';

/**
 * Refuses a folder that cannot take a bundle, before the time to build one is spent.
 * @param {string} output
 */
export function checkOutput(output) {
  let nearest = path.resolve(output);
  while (!fs.existsSync(nearest)) nearest = path.dirname(nearest);
  if (!fs.statSync(nearest).isDirectory()) {
    throw new UserError(`${output}: ${nearest} is a file; name a folder for the bundle`);
  }
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch {
    throw new UserError(`${output}: cannot write in ${nearest}; choose another folder`);
  }
}

/**
 * @param {string} bundle
 * @param {string} output
 * @param {import('../cache/entries.js').Log} log
 */
export async function deliver(bundle, output, log) {
  const folder = path.resolve(output);
  if (isDelivered(bundle, folder)) return folder;
  try {
    await withLock(cachePath('outputs', digest(folder)), log, () => replace(bundle, folder));
  } catch (error) {
    const { code, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
    if (!syscall) throw error;
    throw new UserError(`${output}: cannot write the bundle (${code}); choose another folder`);
  }
  return folder;
}

/**
 * @param {string} file
 * @param {string} expected
 */
function holds(file, expected) {
  return fs.existsSync(file) && fs.statSync(file).isFile() && digestFile(file) === expected;
}

/**
 * @param {string} bundle
 * @param {string} folder
 */
function isDelivered(bundle, folder) {
  const wanted = readRecord(bundle);
  if (digest(wanted) !== digest(readRecord(folder))) return false;
  return Object.keys(wanted).every((file) => holds(path.join(folder, file), wanted[file]));
}

/**
 * @param {string} bundle
 * @param {string} folder
 */
async function replace(bundle, folder) {
  const wanted = readRecord(bundle);
  const owned = readRecord(folder);
  for (const file of Object.keys(wanted)) {
    const place = path.join(folder, file);
    if (!(file in owned) && fs.lstatSync(place, { throwIfNoEntry: false })) {
      throw new UserError(
        `${place}: twintick did not write this file; move it, or choose another folder`,
      );
    }
  }
  await mkdir(folder, { recursive: true });
  // Claimed first, so that after an interruption the next run knows the files as its own.
  await writeRecord(folder, {
    ...owned,
    ...Object.fromEntries(Object.keys(wanted).map((file) => [file, ''])),
  });
  for (const file of Object.keys(owned).filter((name) => !(name in wanted))) {
    const place = path.join(folder, file);
    if (holds(place, owned[file])) await rm(place);
  }
  for (const file of Object.keys(wanted)) {
    const place = path.join(folder, file);
    await mkdir(path.dirname(place), { recursive: true });
    // Renaming also replaces a program that is running.
    await copyFile(
      path.join(bundle, file),
      `${place}.twintick-part`,
      fs.constants.COPYFILE_FICLONE,
    );
    await rename(`${place}.twintick-part`, place);
  }
  const { data } = JSON.parse(fs.readFileSync(path.join(bundle, 'twintick.json'), 'utf8'));
  if (data) await mkdir(path.join(folder, data.cwd), { recursive: true });
  await writeRecord(folder, wanted);
}
