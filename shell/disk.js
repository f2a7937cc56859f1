// The system's calls on files, for the core module. src/core/options/disk.h is the other side.

import { randomBytes } from 'node:crypto';
import fs from 'node:fs';

/**
 * The system's words for a failed call on a file, without its code and the call's name. They are
 * taken from the message, since Bun has no `getSystemErrorMap`.
 * @param {unknown} error
 */
export function causeOf(error) {
  const { message } = /** @type {Error} */ (error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}

/**
 * @template T
 * @param {number} descriptor
 * @param {(descriptor: number) => T} work
 */
function closing(descriptor, work) {
  try {
    return work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const CALLS = {
  examine(path) {
    const status = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!status) return '{}';
    const kind = status.isFile() ? 'file' : status.isDirectory() ? 'folder' : 'other';
    return JSON.stringify({
      kind,
      identity: `${status.dev}:${status.ino}`,
      real_path: kind === 'other' ? '' : fs.realpathSync.native(path),
      permissions: Number(status.mode) & 0o777,
      bytes: Number(status.size),
    });
  },
  list: (folder) => JSON.stringify(fs.readdirSync(folder)),
  readStart(path, count) {
    const bytes = new Uint8Array(count);
    const read = closing(fs.openSync(path, 'r'), (file) => fs.readSync(file, bytes));
    return bytes.slice(0, read);
  },
  requireWriteAccess: (path) => fs.accessSync(path, fs.constants.W_OK),
  write: (path, bytes) => fs.writeFileSync(path, bytes),
  create: (path, bytes, permissions) =>
    closing(fs.openSync(path, 'wx', permissions), (file) => {
      if (permissions !== undefined) fs.fchmodSync(file, permissions);
      fs.writeFileSync(file, bytes);
      fs.fsyncSync(file);
    }),
  rename: (from, to) => fs.renameSync(from, to),
  remove: (path) => fs.rmSync(path, { force: true }),
  uniqueWord: () => randomBytes(4).toString('hex'),
};

/** @type {import('../portable/core.js').Disk} */
export function disk(call, ...args) {
  try {
    return { value: CALLS[call](...args) };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}
