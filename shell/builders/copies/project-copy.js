// A project is built in a copy, since many write into their own folder as they configure, and each
// native process works in a copy of that one.
//
// A program keeps the paths of its build, as in a define of CMAKE_SOURCE_DIR. So each copy is moved
// to that place, the stage, for its turn. `__FILE__` and the working folder lead there through one
// link, which makes them the same text in every build of the project.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { entriesOf, FolderCopy, remove } from '../../cache/folder-copy.js';
import { placeOf } from '../../cache/surroundings.js';
import { NO_REPOSITORY } from '../../git/git.js';
import { isBelow } from '../../inputs/host-files.js';
import { homeOf } from './home.js';
import { layoutToRun } from './layout.js';
import { isGoogleBenchmark, submodulesOf } from './submodules.js';

/** @import {Log} from '../../cache/entries.js' */

const BUILT = 'built';
export const CODE = /\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inc|inl|ipp)$/i;
/** These change as a matter of course, and decide nothing of what a build writes. */
export const INCIDENTAL = /\/(\.git|twintick-results)(\/|$)/;

/** @type {Map<string, FolderCopy>} the copies for processes, by folder. Columns may share a build. */
const working = new Map();
/** @type {Set<string>} */
const lent = new Set();

/**
 * A project in a subfolder usually adds the one above it.
 * @param {string} project
 * @param {string[]} markers the files that make a folder a project
 * @returns {string}
 */
function outermostProject(project, markers) {
  const above = path.dirname(project);
  const isProject =
    above !== project && markers.some((name) => fs.existsSync(path.join(above, name)));
  return isProject ? outermostProject(above, markers) : project;
}

/** @param {string} link */
const readLink = (link) => fs.lstatSync(link, { throwIfNoEntry: false }) && fs.readlinkSync(link);

/**
 * @param {string} link
 * @param {string} target
 */
function point(link, target) {
  if (readLink(link) === target) return;
  fs.rmSync(link, { force: true });
  fs.symlinkSync(target, link);
}

/** The copies of a project for one variant and one set of flags. */
export class ProjectCopy {
  #project;
  #top;
  #current;
  /** @type {import('../../cache/folder-copy.js').Layout | undefined} */
  #toRun;

  /**
   * @param {string} project its real path
   * @param {string} key tells this build from the project's others
   * @param {string[]} markers the files that make a folder above it a part of it
   */
  constructor(project, key, markers) {
    this.#project = project;
    this.root = outermostProject(project, markers);
    this.submodules = submodulesOf(this.root);
    this.home = homeOf(project);
    this.folder = path.join(this.home, key);
    this.stage = path.join(this.folder, 'stage');
    // A file's copy has either before its own absolute path.
    this.#top = path.join(this.stage, 'source');
    this.#current = path.join(this.home, 'current');
    this.source = path.join(this.#top, project);
    this.buildTree = path.join(this.stage, 'build');
    /** Of what the copy that is built should hold. */
    this.record = path.join(this.folder, `${BUILT}.json`);
    this.workingFolder = path.join(this.#current, project);
    /** All that wasm may read. */
    this.roots = [this.#current, this.#top]
      .map((top) => path.join(top, this.root))
      .concat(this.buildTree, project);
    /** Where its commands and its `__FILE__` lead. */
    this.places = [path.join(this.#top, this.root), this.stage, this.home];
    /** Debugging information names the originals. */
    this.prefixFlags = [
      `-fdebug-prefix-map=${this.#top}=`,
      `-fmacro-prefix-map=${this.#top}=${this.#current}`,
    ];
  }

  /** @param {string} [name] of the copy; without one the stage is left empty */
  #putOnStage(name) {
    const [sign, stage] = [path.join(this.folder, 'on-stage'), this.stage];
    const there = fs.existsSync(stage) && readLink(sign);
    if (there === name) return;
    const home = there && path.join(this.folder, there);
    // A bundle's program may have made a stage of its own while there was none.
    if (home && !fs.existsSync(home)) fs.renameSync(stage, home);
    else remove(stage);
    if (!name) return;
    fs.mkdirSync(path.join(this.folder, name), { recursive: true });
    point(sign, name);
    fs.renameSync(path.join(this.folder, name), stage);
  }

  /**
   * Leads every path in the project's programs to one copy.
   * @param {string} [name] by default the one that is built, which only wasm may be given
   */
  enter(name = BUILT) {
    this.#putOnStage(name);
    point(this.#current, this.#top);
  }

  /**
   * @template T
   * @param {boolean} native
   * @param {() => Promise<T>} work
   */
  async whileBuilding(native, work) {
    // A search through history builds one project after another.
    working.clear();
    // A native build may run a program that it has made.
    if (native) this.enter();
    else this.#putOnStage(BUILT);
    try {
      return await work();
    } finally {
      // The program of a bundle may be started at any time.
      if (native) this.#putOnStage('0');
    }
  }

  /**
   * A copy for one native process, which holds what the build has left and nothing else.
   * @param {Log} log
   * @returns {Promise<import('../../files.js').Loan>}
   */
  async lend(log) {
    if (homeOf(this.#project) !== this.home)
      throw new UserError(`${this.home}: another twintick has taken it over; run this again`);
    let number = 0;
    while (lent.has(path.join(this.folder, String(number)))) number++;
    const folder = path.join(this.folder, String(number));
    this.#putOnStage();
    this.#toRun ??= layoutToRun(this.root, path.join(this.folder, BUILT), this.stage);
    const copy = working.get(folder) ?? new FolderCopy(folder, `${folder}.json`);
    working.set(folder, copy);
    await copy.restore(this.#toRun, (amount) => log(`Copying ${this.root} to run it: ${amount}`));
    lent.add(folder);
    const written = () => {
      this.#putOnStage();
      return copy.writtenBelow(placeOf(this.#project));
    };
    return {
      name: String(number),
      folder: this.workingFolder,
      written,
      giveBack: () => lent.delete(folder),
    };
  }

  /**
   * Variables with which a project's git finds no repository outside the copy, and its
   * `git submodule update` fetches only what the copy lacks.
   */
  get gitSettings() {
    const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const present = this.submodules.filter(
      ({ folder }) => entriesOf(folder).length > 0 || isGoogleBenchmark(folder, this.submodules),
    );
    const settings = present.flatMap(({ name }, index) => [
      [`GIT_CONFIG_KEY_${first + index}`, `submodule.${name}.update`],
      [`GIT_CONFIG_VALUE_${first + index}`, 'none'],
    ]);
    return {
      ...NO_REPOSITORY,
      GIT_CEILING_DIRECTORIES: this.folder,
      ...Object.fromEntries(settings),
      GIT_CONFIG_COUNT: String(first + present.length),
    };
  }

  /**
   * The same path, but in the copy if it leads into the project.
   * @param {string} file
   */
  copyOf = (file) =>
    path.isAbsolute(file) && isBelow(this.root, file) ? path.join(this.stage, placeOf(file)) : file;

  /**
   * From the project's folder, if the path leads into a copy.
   * @param {string} file
   */
  nameInProject = (file) => {
    const top = [this.#top, this.#current].find((each) => file.startsWith(each + path.sep));
    return top ? path.relative(this.#project, file.slice(top.length)) : file;
  };

  /**
   * The same path, or message, with the originals in place of their copies.
   * @param {string} text
   */
  originalOf = (text) => text.replaceAll(this.#top + path.sep, path.sep);
}
