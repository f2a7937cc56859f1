import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import lockfile from 'proper-lockfile';
import { UserError } from '../../portable/errors.js';
import { isFullDisk } from '../full-disk.js';

/** @typedef {(line: string) => void} Log */

const READY = '.ready';
const HOUR_MS = 3_600_000;

/** @type {Map<string, import('p-limit').LimitFunction>} this process's own waiters, by folder */
const queues = new Map();

/**
 * A path in twintick's cache. cmake/dependencies.cmake finds the same folder.
 * @param {string[]} parts
 */
export function cachePath(...parts) {
  const { TWINTICK_CACHE, XDG_CACHE_HOME } = process.env;
  const usual = path.join(
    os.homedir(),
    process.platform === 'darwin' ? 'Library/Caches' : '.cache',
  );
  return path.resolve(TWINTICK_CACHE || path.join(XDG_CACHE_HOME || usual, 'twintick'), ...parts);
}

/**
 * Runs `work` while nothing else works on `folder`. A killed holder's lock expires.
 * @template T
 * @param {string} folder
 * @param {Log} log
 * @param {() => Promise<T>} work
 */
export function withLock(folder, log, work) {
  const inTurn = queues.get(folder) ?? pLimit(1);
  queues.set(folder, inTurn);
  return inTurn(async () => {
    const release = await acquire(folder, log);
    try {
      return await work();
    } finally {
      await release();
    }
  });
}

/**
 * @param {string} folder
 * @param {Log} log
 */
async function acquire(folder, log) {
  const options = { realpath: false, stale: 20_000, update: 2000 };
  for (let attempt = 0; ; attempt++) {
    try {
      await mkdir(path.dirname(folder), { recursive: true });
      return await lockfile.lock(folder, options);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (isFullDisk(error)) throw error;
      if (code !== 'ELOCKED') {
        const remedy = folder.startsWith(cachePath())
          ? 'set TWINTICK_CACHE to a writable folder'
          : 'make it writable';
        throw new UserError(`${path.dirname(folder)}: cannot write there (${code}); ${remedy}`);
      }
    }
    if (attempt === 10) log(`Waiting for another twintick to finish with ${folder}`);
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

/** @param {string} folder */
export function isReady(folder) {
  return existsSync(path.join(folder, READY));
}

/**
 * Fills `folder` unless that has been done. It is filled in place, since toolchains record their own
 * path, and counts only once it is marked: what an interrupted run left is thrown away.
 * @param {string} folder
 * @param {Log} log
 * @param {(folder: string) => Promise<unknown>} fill
 */
export async function fillOnce(folder, log, fill) {
  if (!isReady(folder)) {
    await withLock(folder, log, async () => {
      if (isReady(folder)) return;
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder);
      await fill(folder);
      await writeFile(path.join(folder, READY), '');
    });
  }
  await markUsed(folder);
  return folder;
}

/** @param {string} folder */
export async function markUsed(folder) {
  const now = new Date();
  // A read-only cache, as in a container image, still serves what it has.
  await utimes(folder, now, now).catch(() => {});
}

/**
 * Deletes a cache section's entries beyond the `keep` most recently used. Those used in the last
 * twelve hours stay, since a long run may still be reading them.
 * @param {string} section
 * @param {number} keep
 */
export async function prune(section, keep) {
  const entries = [];
  for (const name of await readdir(cachePath(section))) {
    const folder = cachePath(section, name);
    const status = await stat(folder).catch(() => undefined);
    if (status) entries.push({ folder, usedMs: status.mtimeMs });
  }
  entries.sort((a, b) => b.usedMs - a.usedMs);
  for (const { folder, usedMs } of entries.slice(keep)) {
    if (Date.now() - usedMs < 12 * HOUR_MS) continue;
    await rm(path.join(folder, READY), { force: true });
    await rm(folder, { recursive: true, force: true });
  }
}
