// The copy that a `--make` command builds. Nobody knows what such a build reads, nor whether its rules
// name all of that, so after any change it starts from a fresh copy.

import fs from 'node:fs';
import path from 'node:path';
import { digest, digestFile, piecesOf } from '../../cache/digest.js';
import { FolderCopy, remove } from '../../cache/folder-copy.js';
import { addFolders, placeOf } from '../../cache/surroundings.js';
import { layoutToBuild } from '../copies/layout.js';
import { CODE, INCIDENTAL, ProjectCopy } from '../copies/project-copy.js';

/** @import {FileEntry, Layout} from '../../cache/folder-copy.js' */

const BUILD_FILES = [
  'Makefile',
  'makefile',
  'GNUmakefile',
  'Makefile.am',
  'configure',
  'meson.build',
];
/** What makes a folder that of a build which the user has configured for one compiler. */
const CONFIGURED = ['meson-private', 'CMakeCache.txt'];
const SETTINGS = /\/twintick\.toml$/i;
const COMPILED = /\.(o|obj|lo|la|a|so(\.\d+)*|wasm|bc|gch|pch)$/;
/** A day, since some tools take no time at all for no file. */
const LONG_AGO_SECONDS = 86_400;

/** @param {string} file */
export const isSource = (file) =>
  CODE.test(file) || /\.(mk|am|ac|in)$/.test(file) || BUILD_FILES.includes(path.basename(file));

/** @param {FileEntry} entry */
function isCompiled({ file, mode }) {
  if (COMPILED.test(file) || fs.existsSync(`${file.replace(/\.(m?js|html)$/, '')}.wasm`))
    return true;
  const [start] = mode & 0o111 ? piecesOf(file) : [];
  return start?.toString('latin1', 0, 4) === '\x7fELF';
}

export class MakeCopy extends ProjectCopy {
  /** @type {Layout} */
  #layout = new Map();

  /**
   * @param {string} project its real path
   * @param {string} key tells this build from the project's others
   */
  constructor(project, key) {
    super(project, key, BUILD_FILES);
    const has = (/** @type {string} */ folder, /** @type {string[]} */ names) =>
      names.some((name) => fs.existsSync(path.join(folder, name)));
    const isLeftOut = (/** @type {string} */ folder) =>
      INCIDENTAL.test(folder) ||
      (has(folder, CONFIGURED) && !has(folder, ['meson.build', 'CMakeLists.txt']));
    // With links to the folders around it, a rule for ../x.o would write into the user's.
    const { own, around } = layoutToBuild(this.root, (folder) =>
      isLeftOut(folder) ? new Map() : undefined,
    );
    for (const [place, entry] of [
      ...[...around].filter(([each]) => INCIDENTAL.test(each)),
      ...own,
    ]) {
      addFolders(this.#layout, path.dirname(place));
      this.#layout.set(place, entry);
    }
    addFolders(this.#layout, placeOf(project));
  }

  /** The user's files that it holds. */
  get originals() {
    return [...this.#layout].flatMap(([place, entry]) =>
      'file' in entry && !INCIDENTAL.test(place) ? entry.file : [],
    );
  }

  /** Changes with the contents of the project. */
  state() {
    const entries = [...this.#layout].filter(
      ([place]) => !INCIDENTAL.test(place) && !SETTINGS.test(place),
    );
    // A large file is seldom touched without being changed.
    const contentsOf = (/** @type {FileEntry} */ { file, size, mode, state }) =>
      size > 4 << 20 && state ? state : [mode, fs.existsSync(file) && digestFile(file)];
    return digest(
      entries.map(([place, entry]) => [place, 'file' in entry ? contentsOf(entry) : entry]),
    );
  }

  /**
   * Files keep their times, so that Make does what it would in the user's folder. But what a compiler
   * has made there is older than all else, so that it is made again if there is a rule for it.
   * @param {import('../../cache/entries.js').Log} log
   */
  async makeAfresh(log) {
    for (const place of [
      this.record,
      ...fs.readdirSync(this.stage).map((name) => path.join(this.stage, name)),
    ])
      remove(place);
    const copy = new FolderCopy(this.stage, this.record);
    await copy.restore(this.#layout, (amount) =>
      log(`Copying ${this.root} to build it: ${amount}`),
    );
    for (const [place, entry] of this.#layout) {
      const file = path.join(this.stage, place);
      if (!('file' in entry) || !fs.existsSync(file)) continue;
      const seconds = isCompiled(entry) ? LONG_AGO_SECONDS : fs.statSync(entry.file).mtimeMs / 1000;
      fs.utimesSync(file, seconds, seconds);
    }
  }
}
