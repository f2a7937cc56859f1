import { existsSync } from 'node:fs';
import { mkdir, rm, utimes, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import lockfile from 'proper-lockfile';
import { UserError } from '../../portable/errors.js';
import { isFullDisk } from '../full-disk.js';

/** @typedef {(line: string) => void} Log */

export const READY = '.ready';
export const LOCK = { realpath: false, stale: 20_000, update: 2000 };
const RENEW_MS = 3_600_000;

/** @type {Set<string>} the entries that this process has marked */
const inUse = new Set();

/** @type {Map<string, import('p-limit').LimitFunction>} this process's own waiters, by folder */
const queues = new Map();

/**
 * A path in twintick's cache. cmake/dependencies.cmake finds the same folder. A new section for
 * builds needs its name in cap.js.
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
  for (let attempt = 0; ; attempt++) {
    try {
      await mkdir(path.dirname(folder), { recursive: true });
      return await lockfile.lock(folder, LOCK);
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
  await markUsed(folder);
  if (!isReady(folder)) {
    await withLock(folder, log, async () => {
      if (isReady(folder)) return;
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder);
      await fill(folder);
      await writeFile(path.join(folder, READY), '');
    });
  }
  return folder;
}

/**
 * Keeps an entry from being deleted, until twelve hours after this process has ended. Call it before
 * looking at the entry, which might else go between the look and the mark.
 * @param {string} folder
 */
export function markUsed(folder) {
  if (!inUse.size) setInterval(() => inUse.forEach(touch), RENEW_MS).unref();
  inUse.add(folder);
  return touch(folder);
}

/** @param {string} folder */
async function touch(folder) {
  const now = new Date();
  // A read-only cache, as in a container image, still serves what it has.
  await utimes(folder, now, now).catch(() => {});
}
