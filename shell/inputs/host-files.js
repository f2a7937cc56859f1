import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { MAX_FILE_BYTES } from '../../portable/inputs.js';

/** @import {Entry, HostFiles} from '../../portable/inputs.js' */

/**
 * @template T
 * @param {() => T} work
 */
function orNull(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/**
 * @param {string} file
 * @param {number} start
 * @param {number} length
 */
function readPart(file, start, length) {
  const bytes = new Uint8Array(length);
  const descriptor = openSync(file, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Or is the folder itself.
 * @param {string} folder
 * @param {string} file
 */
export function isBelow(folder, file) {
  return path.relative(folder, file).split(path.sep)[0] !== '..';
}

/**
 * The regular files and the folders below the roots, to read. Neither dots nor links lead outside.
 * @param {string[]} roots
 * @returns {HostFiles}
 */
export function filesBelow(...roots) {
  const tops = roots.flatMap((root) => orNull(() => realpathSync(root)) ?? []);
  /** @param {string} file */
  const resolve = (file) => {
    const real = realpathSync(file);
    if (!tops.some((top) => isBelow(top, real))) throw new Error('it is outside');
    return real;
  };
  /** @type {HostFiles['examine']} */
  const examine = (file) => {
    // The way down to a root is open, and shows nothing else.
    if (path.isAbsolute(file) && roots.some((root) => isBelow(file, path.dirname(root))))
      return { folder: true, bytes: 0 };
    const found = orNull(() => statSync(resolve(file)));
    if (found?.isDirectory()) return { folder: true, bytes: 0 };
    return found?.isFile() ? { folder: false, bytes: found.size } : null;
  };
  return {
    examine,
    list: (folder) =>
      (orNull(() => readdirSync(resolve(folder))) ?? []).flatMap((name) => {
        const entry = examine(path.join(folder, name));
        return entry ? [/** @type {[string, Entry]} */ ([name, entry])] : [];
      }),
    read(file, start = 0, end = Infinity) {
      const entry = examine(file);
      const length = Math.min(end, entry?.bytes ?? 0) - start;
      if (!entry || entry.folder || length > MAX_FILE_BYTES) return null;
      return orNull(() => readPart(resolve(file), start, length));
    },
  };
}
