// A private copy of a folder. It is checked against what it should hold, file by file, so that only
// what has changed on either side is written again.

import fs from 'node:fs';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../portable/errors.js';
import { digestFile } from './digest.js';
import { isRecent, signatureOf, statusOf } from './input-states.js';

/**
 * `state` changes with the file, and is empty if it might not.
 * @typedef {{file: string, size: number, mode: number, state: string}} FileEntry
 */
/**
 * What the copy has at one path: a folder, the contents of a file, a text or a link.
 * @typedef {{folder: true} | FileEntry | {text: string} | {link: string}} Entry
 */
/** @typedef {Map<string, Entry>} Layout by relative path, each folder before what it holds */

/**
 * @typedef {object} Rules
 * @property {(link: string) => Entry | undefined} link what becomes of a link
 * @property {(original: string, isFile: boolean) => Layout | undefined} exception what takes the
 *   place of the usual entry; its '' is the path itself
 * @property {boolean} [settled] nothing is writing to the originals
 */

/**
 * How a copy differs from what it should hold, by relative paths.
 * @typedef {object} Differences
 * @property {string[]} fresh the original is new, or has gone
 * @property {string[]} edited the original has changed
 * @property {string[]} altered something else has changed or removed the copy
 * @property {string[]} added something else has put it there
 */

/** A larger file is copied sooner than it is compared, and is worth a thread. */
const SMALL_BYTES = 4 << 20;
/** Copying so much takes about a second. */
const NOTICEABLE = { files: 10_000, bytes: 500e6 };
/** Without EXCL the new file is truncated first, after which ext4 writes it out at once. */
const CLONE = fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL;

/** @param {string} folder */
export function entriesOf(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // What cannot be read is not there for a build or a benchmark either.
    return [];
  }
}

/** @param {string} place */
const ownStatusOf = (place) => fs.lstatSync(place, { throwIfNoEntry: false });

/** Far quicker than `path.join`. @type {(folder: string, name: string) => string} */
const inside = (folder, name) => (folder && name ? `${folder}/${name}` : folder || name);

/**
 * The status of all at and below a path. No link is followed.
 * @param {string} place
 * @returns {fs.Stats[]}
 */
export function statusesBelow(place) {
  const status = ownStatusOf(place);
  if (!status?.isDirectory()) return status ? [status] : [];
  return [status, ...entriesOf(place).flatMap(({ name }) => statusesBelow(inside(place, name)))];
}

/**
 * @param {string} file
 * @param {boolean} [settled]
 * @returns {FileEntry}
 */
export function fileEntry(file, settled = false) {
  const status = statusOf(file);
  const state = status && (settled || !isRecent(status)) ? signatureOf(status) : '';
  return { file, size: status?.size ?? 0, mode: (status?.mode ?? 0) | 0o200, state };
}

/**
 * Adds a copy of `original` and of all below it. Pipes, sockets and devices are left out.
 * @param {Layout} layout
 * @param {string} place of the copy, relative
 * @param {string} original
 * @param {Rules} rules
 * @param {fs.Dirent | fs.Stats} [kind]
 */
export function layOut(layout, place, original, rules, kind = ownStatusOf(original)) {
  const special = rules.exception(original, Boolean(kind?.isFile()));
  if (special) {
    for (const [below, entry] of special) layout.set(inside(place, below), entry);
  } else if (kind?.isDirectory()) {
    layout.set(place, { folder: true });
    for (const each of entriesOf(original))
      layOut(layout, inside(place, each.name), inside(original, each.name), rules, each);
  } else {
    const link = kind?.isSymbolicLink() ? rules.link(original) : undefined;
    const entry = kind?.isFile() ? fileEntry(original, rules.settled) : link;
    if (entry) layout.set(place, entry);
  }
}

/**
 * Also what a program has made read-only.
 * @param {string} place
 */
export function remove(place) {
  if (ownStatusOf(place)?.isDirectory()) {
    fs.chmodSync(place, 0o700);
    for (const entry of entriesOf(place).filter((each) => each.isDirectory()))
      remove(inside(place, entry.name));
  }
  fs.rmSync(place, { recursive: true, force: true });
}

/** @param {Entry} entry */
const stateOf = (entry) => ('file' in entry ? entry.state : JSON.stringify(entry));

/**
 * Changes with whatever is done to this entry of the copy. A folder's contents speak for themselves.
 * It is a number, since making a text for each file would take longer than asking the system.
 * @param {fs.Stats | undefined} status
 */
const stampOf = (status) => (status?.isDirectory() ? status.mode : (status?.ctimeMs ?? 0));

/**
 * @param {string} place
 * @param {fs.Stats | undefined} status of that place
 * @param {Entry} entry
 */
function hasContents(place, status, entry) {
  if (!('file' in entry) || !status?.isFile() || !statusOf(entry.file)) return false;
  const alike = status.size === entry.size && status.mode === entry.mode;
  return alike && entry.size <= SMALL_BYTES && digestFile(place) === digestFile(entry.file);
}

/**
 * @param {FileEntry} entry
 * @param {string} place
 */
async function copyWritable({ file, size, mode }, place) {
  try {
    if (size <= SMALL_BYTES) fs.copyFileSync(file, place, CLONE);
    else await fs.promises.copyFile(file, place, CLONE);
    if (fs.statSync(place).mode !== mode) fs.chmodSync(place, mode);
  } catch (error) {
    const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error);
    // Whatever needs such a file will name it.
    if (['EACCES', 'ENOENT'].includes(code)) return;
    throw new UserError(
      `${file}: cannot copy it into twintick's cache (${code}); ` +
        'make room there, or set TWINTICK_CACHE to another folder',
    );
  }
}

export class FolderCopy {
  #folder;
  #file;
  /** @type {Map<string, [state: string, stamp: number, inode: number]>} each entry as it was last written */
  #record;
  /** @type {Layout} */
  #layout = new Map();
  /** @type {Set<string>} */
  #wrong = new Set();
  #isSaved = true;

  /**
   * @param {string} folder
   * @param {string} file for its record
   */
  constructor(folder, file) {
    this.#folder = folder;
    this.#file = file;
    this.#record = new Map(fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : []);
  }

  /**
   * Looks at the whole copy, and changes nothing in it.
   * @param {Layout} layout what it should hold
   * @returns {Differences}
   */
  check(layout) {
    /** @type {Differences} */
    const found = { fresh: [], edited: [], altered: [], added: [] };
    /** Those that are sound, with how many of their entries are there. Any other may lead anywhere. */
    const folders = new Map([['', { known: 0 }]]);
    layout.forEach((entry, relative) => {
      const place = inside(this.#folder, relative);
      const above = folders.get(relative.slice(0, Math.max(relative.lastIndexOf('/'), 0)));
      const status = above && ownStatusOf(place);
      if (above && status) above.known++;
      const [state, stamp, inode] = this.#record.get(relative) ?? [];
      const isIntact = stamp === stampOf(status) && inode === (status?.ino ?? 0);
      if (state === undefined) found.fresh.push(relative);
      else if (isIntact && state && state === stateOf(entry)) {
        if ('folder' in entry) folders.set(relative, { known: 0 });
      } else if (hasContents(place, status, entry)) this.#note(relative, entry);
      else found[isIntact ? 'edited' : 'altered'].push(relative);
    });
    for (const [folder, { known }] of folders) {
      const entries = entriesOf(inside(this.#folder, folder));
      for (const { name } of entries.length === known ? [] : entries) {
        const relative = inside(folder, name);
        if (!layout.has(relative))
          found[this.#record.has(relative) ? 'fresh' : 'added'].push(relative);
      }
    }
    this.#layout = layout;
    this.#wrong = new Set([...found.fresh, ...found.edited, ...found.altered]);
    return found;
  }

  /**
   * Mends all that `check` has found, except that what was added stays.
   * @param {(amount: string) => void} [announce] is called if that takes a while
   */
  async mend(announce) {
    const isComplete = this.#wrong.size === 0 && this.#record.size === this.#layout.size;
    if (isComplete && this.#isSaved) return;
    const written = [...this.#layout].filter(([relative]) => this.#wrong.has(relative));
    const sizes = written.flatMap(([, entry]) => ('file' in entry ? entry.size : []));
    const bytes = sizes.reduce((sum, size) => sum + size, 0);
    if (sizes.length > NOTICEABLE.files || bytes > NOTICEABLE.bytes)
      announce?.(`${Math.ceil(bytes / 1e6)} MB in ${sizes.length} files`);

    fs.mkdirSync(this.#folder, { recursive: true });
    for (const relative of this.#wrong)
      if (!this.#layout.has(relative)) remove(inside(this.#folder, relative));
    for (const [relative, entry] of written) {
      await this.#write(relative, entry);
      // For Ctrl-C, and for the locks that this process has to keep fresh.
      await setImmediate();
    }
    await this.#save();
  }

  /**
   * Makes it just what it should hold.
   * @param {Layout} layout
   * @param {(amount: string) => void} [announce]
   */
  restore(layout, announce) {
    for (const place of this.check(layout).added) remove(inside(this.#folder, place));
    return this.mend(announce);
  }

  /**
   * The files that something else has made or touched since it was restored.
   * @param {string} folder relative; their names start from there
   * @returns {{name: string, file: string, original?: string}[]}
   */
  writtenBelow(folder) {
    /** @type {(relative: string) => string[]} */
    const filesAt = (relative) => {
      const place = inside(this.#folder, relative);
      const status = ownStatusOf(place);
      if (!status?.isDirectory()) return status?.isFile() ? [relative] : [];
      return entriesOf(place).flatMap(({ name }) => filesAt(inside(relative, name)));
    };
    const { altered, added, fresh } = this.check(this.#layout);
    const files = [...new Set([...altered, ...added, ...fresh].flatMap(filesAt))];
    return files
      .filter((relative) => relative.startsWith(`${folder}/`))
      .map((relative) => ({
        name: relative.slice(folder.length + 1),
        file: inside(this.#folder, relative),
        original: /** @type {Partial<FileEntry> | undefined} */ (this.#layout.get(relative))?.file,
      }));
  }

  /** @param {Layout} layout */
  update(layout) {
    this.check(layout);
    return this.mend();
  }

  /**
   * @param {string} relative
   * @param {Entry} entry
   */
  async #write(relative, entry) {
    const place = inside(this.#folder, relative);
    if (ownStatusOf(place)) remove(place);
    if ('folder' in entry) fs.mkdirSync(place);
    else if ('link' in entry) fs.symlinkSync(entry.link, place);
    else if ('text' in entry) fs.writeFileSync(place, entry.text);
    else await copyWritable(entry, place);
    this.#note(relative, entry);
  }

  /**
   * @param {string} relative
   * @param {Entry} entry
   */
  #note(relative, entry) {
    const status = ownStatusOf(inside(this.#folder, relative));
    this.#record.set(relative, [stateOf(entry), stampOf(status), status?.ino ?? 0]);
    this.#isSaved = false;
  }

  async #save() {
    this.#record = new Map([...this.#record].filter(([relative]) => this.#layout.has(relative)));
    const part = `${this.#file}.part`;
    fs.writeFileSync(part, JSON.stringify([...this.#record]));
    // Until the file system's clock has moved on, a write could leave a stamp as it is.
    const { ctimeMs } = fs.statSync(part);
    while (fs.statSync(part).ctimeMs === ctimeMs) {
      await sleep(1);
      fs.utimesSync(part, new Date(), new Date());
    }
    fs.renameSync(part, this.#file);
    this.#isSaved = true;
  }
}
