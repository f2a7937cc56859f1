import { createHash } from 'node:crypto';
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

const chunk = Buffer.allocUnsafe(1 << 20);

/**
 * A short name for whatever JSON can hold.
 * @param {unknown[]} values
 */
export function digest(...values) {
  return digestBytes(JSON.stringify(values));
}

/** @param {Uint8Array | string} bytes */
export function digestBytes(bytes) {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 16);
}

/**
 * A file may be larger than a buffer can be. Each piece lasts until the next is read, of any file.
 * @param {string | number} file a path, or a descriptor that stays open
 * @param {number} [start]
 */
export function* piecesOf(file, start = 0) {
  const descriptor = typeof file === 'number' ? file : openSync(file, 'r');
  try {
    for (
      let at = start, size;
      (size = readSync(descriptor, chunk, { position: at })) > 0;
      at += size
    )
      yield chunk.subarray(0, size);
  } finally {
    if (descriptor !== file) closeSync(descriptor);
  }
}

/** @param {string} file */
export function digestFile(file) {
  const hash = createHash('sha256');
  for (const piece of piecesOf(file)) hash.update(piece);
  return hash.digest('hex').slice(0, 16);
}

/**
 * The files at or below `entry`, relative to `root` and sorted.
 * @param {string} root
 * @param {string} entry
 * @returns {string[]}
 */
export function listFiles(root, entry) {
  const full = path.resolve(root, entry);
  const status = statSync(full, { throwIfNoEntry: false });
  if (!status?.isDirectory()) return status ? [entry] : [];
  return readdirSync(full)
    .sort()
    .flatMap((name) => listFiles(root, path.join(entry, name)));
}

/**
 * Depends on names and contents alone, so that copies of a tree agree.
 * @param {string} root
 * @param {string[]} entries
 */
export function digestTree(root, entries) {
  const files = entries.flatMap((entry) => listFiles(root, entry));
  return digest(files.map((file) => [file, digestFile(path.join(root, file))]));
}

/**
 * Changes when the program is replaced or upgraded, without running it.
 * @param {string} program
 */
export function programIdentity(program) {
  const { size, mtimeMs } = statSync(program);
  return [program, realpathSync(program), size, mtimeMs];
}
