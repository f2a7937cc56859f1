import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

/** @import {Entry, HostFiles} from '../../portable/inputs.js' */

/** A module holds in memory the whole of each file that it reads. */
const MAX_FILE_BYTES = 2 ** 30;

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
    if (path.isAbsolute(file) && roots.some((root) => isBelow(file, root)))
      return { folder: true, bytes: 0 };
    const found = orNull(() => statSync(resolve(file)));
    if (found?.isDirectory()) return { folder: true, bytes: 0 };
    return found?.isFile() && found.size <= MAX_FILE_BYTES
      ? { folder: false, bytes: found.size }
      : null;
  };
  return {
    examine,
    list: (folder) =>
      (orNull(() => readdirSync(resolve(folder))) ?? []).flatMap((name) => {
        const entry = examine(path.join(folder, name));
        return entry ? [/** @type {[string, Entry]} */ ([name, entry])] : [];
      }),
    read(file) {
      const bytes = examine(file) && orNull(() => readFileSync(resolve(file)));
      return bytes && new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    },
  };
}
