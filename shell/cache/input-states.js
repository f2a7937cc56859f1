// Whether a step of a build would read today what it read when it ran. This is where the content of
// the inputs decides what is stale, for loose files, projects and twintick's own code alike.

import fs from 'node:fs';
import path from 'node:path';
import { digest, digestBytes, digestFile, digestTree } from './digest.js';

/**
 * What a step read, and where it looked. All paths are absolute.
 * @typedef {object} Reading
 * @property {string[]} files
 * @property {string[]} folders searched for headers and libraries, beside those of `files`
 * @property {string[]} names of the libraries that it looked for
 */

/** @typedef {{digest: string, mentions: string[]}} Content */

/** Also finds `__has_include`, whose answer leaves no trace among the files that were read. */
const INCLUDE = /include(?:_next)?[ \t(]*["<]([^"<>\n\0]{1,200})[">]/g;
const LARGEST_SOURCE_BYTES = 4 << 20;
/** Within this time a second change may leave a file's times as they were. */
const COARSEST_CLOCK_MS = 2000;

/** @type {Map<string, Content>} by signature */
const contents = new Map();

/**
 * What is known of the files' contents, for `recall` in a later process. Most of what a step reads
 * are system headers, and reading those again would be most of the time of an idle build.
 * @param {Iterable<string>} files
 * @returns {[string, Content][]}
 */
export function knowledgeOf(files) {
  return [...files].flatMap((file) => {
    const signature = signatureOf(statusOf(file));
    const content = contents.get(signature);
    return content ? [/** @type {[string, Content]} */ ([signature, content])] : [];
  });
}

/** @param {[string, Content][]} knowledge */
export function recall(knowledge) {
  for (const [signature, content] of knowledge) contents.set(signature, content);
}

/** @param {string} file */
export function statusOf(file) {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    // What cannot be reached is not there for a compiler either.
    return undefined;
  }
}

/**
 * Changes whenever the file is written: unlike the modification time, ctime cannot be put back.
 * @param {fs.Stats | undefined} status
 */
export function signatureOf(status) {
  return status ? [status.dev, status.ino, status.size, status.mtimeMs, status.ctimeMs].join() : '';
}

/**
 * Whether the file could still change and keep its signature.
 * @param {fs.Stats} status
 */
export function isRecent(status) {
  return Date.now() - status.ctimeMs <= COARSEST_CLOCK_MS;
}

/**
 * A time that lies ahead comes from another machine's clock, and says nothing.
 * @param {fs.Stats | undefined} status
 * @param {number} startedMs
 */
export function changedSince(status, startedMs) {
  return Boolean(status && status.ctimeMs >= startedMs + 1 && status.ctimeMs < Date.now() + 1);
}

/**
 * @param {string} file
 * @param {fs.Stats} status
 * @returns {Content}
 */
function readContent(file, status) {
  if (status.size > LARGEST_SOURCE_BYTES) return { digest: digestFile(file), mentions: [] };
  const bytes = fs.readFileSync(file);
  const text = bytes.includes(0) ? '' : bytes.toString();
  return {
    digest: digestBytes(bytes),
    mentions: [...text.matchAll(INCLUDE)].map(([, name]) => name),
  };
}

/**
 * @param {string} file
 * @returns {Content | undefined}
 */
function contentOf(file) {
  const status = statusOf(file);
  try {
    if (status?.isDirectory()) return { digest: digestTree(file, ['.']), mentions: [] };
    if (!status?.isFile()) return undefined;
    const content = contents.get(signatureOf(status)) ?? readContent(file, status);
    if (!isRecent(status)) contents.set(signatureOf(status), content);
    return content;
  } catch (error) {
    if (!(/** @type {NodeJS.ErrnoException} */ (error).syscall)) throw error;
    return undefined;
  }
}

/**
 * Every name by which a search could have led to the file: `c.h`, `b/c.h` and so on.
 * @param {string} file
 */
function tailsOf(file) {
  const parts = file.split(path.sep);
  return parts.slice(1).map((_, index) => parts.slice(index + 1).join(path.sep));
}

/**
 * @template K, T
 * @param {(key: K) => T} compute
 * @returns {(key: K) => T}
 */
function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

/** @param {Reading} reading */
export function searchedFolders({ files, folders }) {
  return new Set([...folders, ...files.map((file) => path.dirname(file))]);
}

/** One look at the file system, in which nothing is asked twice. */
export class InputStates {
  #content = remembered(contentOf);
  #isFile = remembered((/** @type {string} */ file) => statusOf(file)?.isFile());
  /** @type {Map<string, string[]>} the folders that hold an entry, by its name */
  #holders = new Map();
  #index = remembered((/** @type {string} */ folder) => {
    let entries;
    try {
      entries = ['.', '..', ...fs.readdirSync(folder)];
    } catch {
      return;
    }
    for (const entry of entries) {
      const holders = this.#holders.get(entry);
      if (holders) holders.push(folder);
      else this.#holders.set(entry, [folder]);
    }
  });

  /**
   * The files that have one of the names in one of the folders.
   * @param {Iterable<string>} names
   * @param {Set<string>} folders
   */
  find(names, folders) {
    for (const folder of folders) this.#index(folder);
    /** @type {Set<string>} */
    const found = new Set();
    for (const name of new Set(names)) {
      for (const folder of this.#holders.get(name.split(path.sep, 1)[0]) ?? []) {
        if (folders.has(folder)) found.add(path.join(folder, name));
      }
    }
    return [...found].filter(this.#isFile).sort();
  }

  /** The files that a step's searches could lead to. A new one may shadow what was read. */
  candidates = remembered((/** @type {Reading} */ reading) => {
    const names = reading.files.flatMap((file) => [
      ...tailsOf(file),
      ...(this.#content(file)?.mentions ?? []),
    ]);
    return this.find([...reading.names, ...names], searchedFolders(reading));
  });

  /**
   * @param {Reading} reading
   * @param {unknown} setting whatever else the step depends on
   * @param {(file: string) => string} [nameOf] what counts of a path
   * @returns {string | undefined} the same while the step would do the same; nothing if a file is gone
   */
  stateOf(reading, setting, nameOf = String) {
    const digests = reading.files.map((file) => this.#content(file)?.digest);
    if (digests.includes(undefined)) return undefined;
    return digest(setting, digests, this.candidates(reading).map(nameOf).sort());
  }

  /**
   * The state to record for a step that has just run.
   * @param {Reading} reading
   * @param {unknown} setting
   * @param {{startedMs: number, folder: string}} build its start, and where it writes
   * @returns {string | undefined} nothing if a file was saved meanwhile, and may not be the one read
   */
  settledStateOf(reading, setting, { startedMs, folder }) {
    const state = this.stateOf(reading, setting);
    const saved = [...reading.files, ...this.candidates(reading)].some(
      (file) => !file.startsWith(folder + path.sep) && changedSince(statusOf(file), startedMs),
    );
    return saved ? undefined : state;
  }

  /**
   * What a step that failed may have read, since nothing records that.
   * @param {Reading} reading
   * @returns {Reading}
   */
  withIncludes(reading) {
    const files = new Set(reading.files);
    for (const file of files) {
      const folders = searchedFolders({ ...reading, files: [file] });
      for (const found of this.find(this.#content(file)?.mentions ?? [], folders)) files.add(found);
    }
    return { ...reading, files: [...files] };
  }
}
