// Keeps the builds in the cache below a cap on their size, by deleting the least recently used.
// Walking the whole cache would take seconds, so a ledger has each entry's size until it changes.

import fs from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { UserError } from '../../portable/errors.js';
import { cachePath, LOCK, READY } from './entries.js';
import { remove } from './folder-copy.js';

/** `toolchain` is not among them: build trees outside the cache name its files. */
const SECTIONS = `bisections bundles compiled flags held objects products programs projects recipes
  revisions scripts sizes tidy trees workloads`.split(/\s+/);
/** A digest or a held bundle, perhaps half deleted. Anything else is not twintick's. */
const OURS = /^((.+-)?[0-9a-f]{16}|twintick-bundle-\w{6})(\.gone)*$/;
const LEDGER = 'twintick-usage.json';

const DEFAULT_GB = 5;
const HOUR_MS = 3_600_000;
/** A running twintick renews its marks well within this time. */
const IN_USE_MS = 12 * HOUR_MS;

/**
 * @typedef {object} Ledger
 * @property {number} trimmedMs when the cache was last trimmed to the end
 * @property {Record<string, {bytes: number, stamp: number}>} sizes by path in the cache
 */

/** The cap, in bytes. */
export function cacheCap() {
  const text = process.env.TWINTICK_CACHE_GB || String(DEFAULT_GB);
  if (/^\d*\.?\d+$/.test(text)) return Number(text) * 1e9;
  throw new UserError(`TWINTICK_CACHE_GB: ${JSON.stringify(text)} is not a number, as 5 or 0.5 is`);
}

/**
 * Another twintick may change any entry at any time, and the cache may be read-only. Neither is a
 * reason for a command to fail.
 * @template T
 * @param {() => T} work
 */
function ifPossible(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SyntaxError) && !(/** @type {NodeJS.ErrnoException} */ (error).code))
      throw error;
    return undefined;
  }
}

/** @param {string} folder */
const listed = (folder) => ifPossible(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];

/** @param {string} file */
const statusAt = (file) => ifPossible(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/** @param {string} name of a folder in the cache */
function entriesIn(name) {
  return listed(cachePath(name))
    .filter((each) => each.isDirectory() && OURS.test(each.name))
    .map((each) => path.join(name, each.name));
}

/** Each build of a project is an entry, and the project's folder is one when they have all gone. */
function allEntries() {
  return SECTIONS.flatMap(entriesIn).flatMap((name) => {
    const builds = path.dirname(name) === 'projects' ? entriesIn(name) : [];
    return builds.length ? builds : [name];
  });
}

/**
 * The room that it takes on the disk. Links are not followed.
 * @param {string} file
 * @returns {number}
 */
function bytesAt(file) {
  const status = statusAt(file);
  const inside = status?.isDirectory() ? listed(file) : [];
  const own = (status?.blocks ?? 0) * 512;
  return inside.reduce((sum, { name }) => sum + bytesAt(`${file}/${name}`), own);
}

/** @returns {Ledger} */
function readLedger() {
  const stored = ifPossible(() => JSON.parse(fs.readFileSync(cachePath(LEDGER), 'utf8')));
  return { trimmedMs: stored?.trimmedMs ?? 0, sizes: stored?.sizes ?? {} };
}

/** It makes no cache where there is none. @param {Ledger} ledger */
function writeLedger(ledger) {
  ifPossible(() => fs.writeFileSync(cachePath(LEDGER), JSON.stringify(ledger)));
}

/**
 * Measures the entries that are new or may have changed, the least recently used first. Those that
 * there is no time for keep their earlier size, if they have one.
 * @param {Ledger} ledger is brought up to date
 * @param {number} budgetMs
 */
function survey(ledger, budgetMs) {
  const known = ledger.sizes;
  ledger.sizes = {};
  let spentMs = 0;
  let complete = true;
  const found = allEntries()
    .map((name) => ({ name, usedMs: statusAt(cachePath(name))?.mtimeMs ?? Date.now() }))
    .sort((a, b) => a.usedMs - b.usedMs);
  const entries = found.map(({ name, usedMs }) => {
    const folder = cachePath(name);
    // What is ready never changes, however often it is used.
    const stamp = statusAt(path.join(folder, READY))?.mtimeMs ?? usedMs;
    if (known[name]?.stamp !== stamp) {
      const startedMs = performance.now();
      if (spentMs <= budgetMs) known[name] = { bytes: bytesAt(folder), stamp };
      // What is being worked on can wait, or every run would walk a large project again.
      else if (Date.now() - usedMs > HOUR_MS) complete = false;
      spentMs += performance.now() - startedMs;
    }
    if (known[name]) ledger.sizes[name] = known[name];
    return { folder, usedMs, bytes: known[name]?.bytes ?? 0 };
  });
  return { entries, complete, total: entries.reduce((sum, { bytes }) => sum + bytes, 0) };
}

/**
 * Renames the entry first, so that no half of it is ever taken for the whole.
 * @param {string} folder
 * @param {number} usedMs as it was surveyed
 * @returns {boolean | undefined} whether it has gone: not if it is locked, or has been used since
 */
function evict(folder, usedMs) {
  return ifPossible(() => {
    const release = lockfile.lockSync(folder, LOCK);
    try {
      if (statusAt(folder)?.mtimeMs !== usedMs) return false;
      fs.renameSync(folder, `${folder}.gone`);
    } finally {
      release();
    }
    remove(`${folder}.gone`);
    return true;
  });
}

/** The bytes that count towards the cap. */
export function cacheSize() {
  const ledger = readLedger();
  const { total } = survey(ledger, Infinity);
  if (total) writeLedger(ledger);
  return total;
}

/**
 * For the end of a command, where it disturbs no measurement. It does its work once an hour, and
 * leaves to the next command what it has no time for.
 * @param {number} [budgetMs] for measuring, and again for deleting; the last entry may overrun it
 */
export function trimCache(budgetMs = 100 + performance.now() / 50) {
  const cap = cacheCap();
  const ledger = readLedger();
  if (Math.abs(Date.now() - ledger.trimmedMs) < HOUR_MS) return;
  const { entries, complete, total } = survey(ledger, budgetMs);
  const idle = entries.filter(({ usedMs }) => Date.now() - usedMs > IN_USE_MS);

  let excess = total - cap;
  const endMs = performance.now() + budgetMs;
  for (let oldest; excess > 0 && (oldest = idle.shift());) {
    if (evict(oldest.folder, oldest.usedMs)) excess -= oldest.bytes;
    if (performance.now() > endMs) break;
  }
  if (complete && (excess <= 0 || !idle.length)) ledger.trimmedMs = Date.now();
  if (entries.length) writeLedger(ledger);
}
