// A project is built from a copy in the cache, since many write into their own folder as they
// configure. In the copy, twintick stands in for Google Benchmark.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, layOutCopy, updateCopy } from '../folder-copy.js';
import { isGoogleBenchmark, standIn, submodulesOf } from './stand-in.js';

/** @import {Layout} from '../folder-copy.js' */

const RECORD = 'copied.json';
/** git describe needs none of these, and with them git submodule would reach the originals. */
const UNWANTED_OF_GIT = /^\.git\/(modules|worktrees|lfs|logs|hooks)$/;

/**
 * A project in a subfolder usually adds the one above it.
 * @param {string} project
 * @returns {string}
 */
function outermostProject(project) {
  const above = path.dirname(project);
  const isProject = above !== project && fs.existsSync(path.join(above, 'CMakeLists.txt'));
  return isProject ? outermostProject(above) : project;
}

/**
 * The folders above `root`, with links to all else in them, so that a path with .. works.
 * @param {string} root
 * @returns {Layout}
 */
function surroundingsOf(root) {
  const above = path.dirname(root);
  if (above === root) return new Map();
  const layout = surroundingsOf(above).set(above, { folder: true });
  for (const { name } of entriesOf(above)) {
    const original = path.join(above, name);
    if (name !== '.git') layout.set(original, { link: original });
  }
  return layout;
}

export class ProjectCopy {
  #root;
  #folder;
  #top;
  #prefix;
  #submodules;

  /**
   * @param {string} project its real path
   * @param {string} folder for the copy and its record
   * @param {string} prefix of twintick's package
   */
  constructor(project, folder, prefix) {
    this.#root = outermostProject(project);
    this.#folder = folder;
    // A file's copy has this before its own absolute path.
    this.#top = path.join(folder, 'source');
    this.#prefix = prefix;
    this.#submodules = submodulesOf(this.#root);
    this.source = path.join(this.#top, project);
    this.standIn = path.join(folder, 'stand-in');
    /** Makes `__FILE__` and debugging information name the originals. */
    this.prefixFlag = `-ffile-prefix-map=${this.#top}=`;
  }

  /** Brings the copy up to date. The caller holds the folder's lock. */
  update() {
    const layout = new Map();
    /** @type {(place: string, entries: Layout) => void} */
    const put = (place, entries) =>
      entries.forEach((entry, below) => layout.set(path.join(place, below, '.'), entry));
    put('source', surroundingsOf(this.#root));
    put(path.join('source', this.#root), layOutCopy(this.#root, this.#exception));
    put('stand-in', standIn(this.#prefix));

    // After an interrupted update nothing says what the copy holds, so all in its folder goes.
    const record = path.join(this.#folder, RECORD);
    const before = fs.existsSync(record) ? JSON.parse(fs.readFileSync(record, 'utf8')) : undefined;
    fs.rmSync(before ? record : this.#folder, { recursive: true, force: true });
    const states = updateCopy(this.#folder, layout, new Map(before));
    fs.writeFileSync(`${record}.part`, JSON.stringify([...states]));
    fs.renameSync(`${record}.part`, record);
  }

  /** @type {import('../folder-copy.js').Exception} */
  #exception = (relative, entry) => {
    const original = path.join(this.#root, relative);
    const isOwnRepository = relative === '.git' && entry.isDirectory();
    if ((entry.name === '.git' && !isOwnRepository) || UNWANTED_OF_GIT.test(relative))
      return new Map();
    if (relative === '.git/objects') return new Map([['', { link: original }]]);
    const isReplaced =
      !entry.isFile() &&
      !relative.startsWith('.git/') &&
      isGoogleBenchmark(original, this.#submodules);
    return isReplaced ? standIn(this.#prefix, original) : undefined;
  };

  /** Variables with which a project's `git submodule update` fetches only what the copy lacks. */
  get gitSettings() {
    const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const present = this.#submodules.filter(
      ({ folder }) => entriesOf(folder).length > 0 || isGoogleBenchmark(folder, this.#submodules),
    );
    const settings = present.flatMap(({ name }, index) => [
      [`GIT_CONFIG_KEY_${first + index}`, `submodule.${name}.update`],
      [`GIT_CONFIG_VALUE_${first + index}`, 'none'],
    ]);
    return { ...Object.fromEntries(settings), GIT_CONFIG_COUNT: String(first + present.length) };
  }

  /**
   * The same path, or message, with the originals in place of their copies.
   * @param {string} text
   */
  originalOf = (text) => text.replaceAll(this.#top + path.sep, path.sep);
}
