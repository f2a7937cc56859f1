// Object files that the trees of one project share, so that a revision or a build compiles only what no
// other has. An object is found by its command and its source, and taken if all else that was read is alike too.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { digest, digestFile } from '../cache/digest.js';
import { cachePath, markUsed } from '../cache/entries.js';
import { entriesOf } from '../cache/folder-copy.js';
import { statusOf } from '../cache/input-states.js';
import { wordsOf } from '../toolchain/flags.js';
import { run, ToolError } from '../toolchain/run.js';
import { readingOf, settingOf, writeDepfile } from './reading.js';

/** @import {InputStates, Reading} from '../cache/input-states.js' */
/** @import {NinjaTree, Step} from './ninja.js' */

/**
 * What a tree tells of itself in order to share.
 * @typedef {object} Sharing
 * @property {string} origin the repository, or else the folder, that its sources are of
 * @property {string[]} roots the folders that are elsewhere for another tree, in an order that all
 *   trees of its builder keep
 * @property {string} [launcher] the script that its commands start with
 * @property {unknown} [changes] what that does to them, beyond `launched`
 */

/**
 * An object in the cache. Its paths are portable.
 * @typedef {object} Entry
 * @property {string} name of its two files
 * @property {Reading} reading
 * @property {string} state
 * @property {string} place tells whether another command spells the same paths
 * @property {boolean} [anywhere] whether it holds no path of its tree, once that has been looked at
 */

/** For a script whose arguments are a step's command. It ends the script if that need not run. */
export const TAKE_SHARED = `for word; do [ "$before" = -o ] && object=$word; before=$word; done
[ -f "$object.shared" ] && exec mv -f "$object.shared" "$object"`;

/** Such a step reads or writes more than its depfile and its object. */
const UNSHARED =
  /^(@|-(fmodule|fdeps|fprofile|fauto-profile|Winvalid-pch|include-pch|gsplit-dwarf|-?save-temps|-?coverage|ftest-coverage|fstack-usage|ftime-trace))/;
/** With these an object names its sources' places. */
const WITH_PATHS = /^-(g(?!0$)|fsanitize|frecord-)/;
const PREFIX_MAP = /^-f\w+-prefix-map=/;
const NAMES_OUTPUT = /^-(o|MF|MT|MQ)$/;
const HOLDS_PATH = /^(-I|-isystem|-iquote|-idirafter|)([^-].*)$/s;
/** These bring in a path or a file after the preprocessor has run. */
const LATE_PATHS = /__builtin_(FILE|source_location)|\.(incbin|include)\s*\\"/;
/** The header that takes the name of the source from its path, up to the next line marker. */
const NAME_OF_SOURCE = /^# \d+ ".*\/twintick\/detail\/source_file\.h".*\n(?:(?!# \d).*\n)*/gm;
/** Of one source, with different headers. */
const MOST_ENTRIES = 24;

const preprocessing = pLimit(os.availableParallelism());

/**
 * Another twintick may be reading it.
 * @param {string} file
 * @param {(draft: string) => void} write
 */
function writeWhole(file, write) {
  const draft = `${file}.${randomUUID()}`;
  write(draft);
  fs.renameSync(draft, file);
}

/**
 * @param {Reading} reading
 * @param {(file: string) => string} move
 * @returns {Reading}
 */
const moved = ({ files, folders, names }, move) => ({
  files: files.map(move),
  folders: folders.map(move),
  names,
});

/** One step that compiles, and its folder in the cache. */
class SharedObject {
  #tree;
  #cwd;
  #roots;
  #words;
  #command;
  #depfile;
  #place;
  #folder;

  /**
   * @param {NinjaTree & {sharing: Sharing}} tree
   * @param {Step} step
   * @param {string} command as Ninja runs it
   */
  constructor(tree, { output, inputs: [source] }, command) {
    const { toolchain, sharing, launched = String } = tree;
    this.output = output;
    this.#tree = tree;
    this.#cwd = tree.cwd ?? tree.folder;
    // One may lie in another.
    this.#roots = [...sharing.roots.entries()].sort(([, a], [, b]) => b.length - a.length);
    this.#words = wordsOf(command);
    this.#command = launched(command);
    this.#depfile = path.resolve(this.#cwd, this.#words[this.#words.indexOf('-MF') + 1]);
    const words = wordsOf(this.#command).filter(
      (word, at, all) => !NAMES_OUTPUT.test(word) && !NAMES_OUTPUT.test(all[at - 1] ?? ''),
    );
    this.#place = digest(this.#cwd, words);
    const key = digest(
      settingOf(toolchain),
      sharing.origin,
      sharing.changes,
      words.filter((word) => !PREFIX_MAP.test(word)).map((word) => this.#portableWord(word)),
      digestFile(source),
      words.some((word) => WITH_PATHS.test(word)) && this.#place,
      words.some((word) => word.endsWith('=native')) && os.cpus()[0]?.model,
    );
    this.#folder = cachePath('compiled', key);
  }

  /** @param {string} text */
  #portable = (text) =>
    this.#roots.reduce(
      (changed, [index, root]) =>
        changed
          .split(root)
          .reduce((left, right) => left + (/^[\w.-]/.test(right) ? root : `\0${index}\0`) + right),
      text,
    );

  /** @param {string} text */
  #local = (text) => text.replace(/\0(\d+)\0/g, (_, index) => this.#tree.sharing.roots[index]);

  /** @param {string} word */
  #portableWord(word) {
    const [, flag, name] = HOLDS_PATH.exec(word) ?? [];
    const file = name && path.resolve(this.#cwd, name);
    return this.#portable(file && (flag || statusOf(file)) ? flag + file : word);
  }

  /**
   * @param {Reading} reading with this tree's paths
   * @param {InputStates} states
   */
  #stateOf = (reading, states) => states.stateOf(reading, null, this.#portable);

  /** @returns {Entry[]} the latest first */
  #entries() {
    return entriesOf(this.#folder)
      .filter(({ name }) => name.endsWith('.json'))
      .map(({ name }) => path.join(this.#folder, name))
      .sort((a, b) => (statusOf(b)?.mtimeMs ?? 0) - (statusOf(a)?.mtimeMs ?? 0))
      .map((file) => JSON.parse(fs.readFileSync(file, 'utf8')));
  }

  /** @param {Entry} entry */
  #record(entry) {
    const file = path.join(this.#folder, `${entry.name}.json`);
    writeWhole(file, (draft) => fs.writeFileSync(draft, JSON.stringify(entry)));
  }

  /**
   * Whether the object would be the same wherever its sources lay, as it is not with `__FILE__`.
   * @param {Reading} reading
   */
  async #holdsNoPath({ files }) {
    const words = this.#words.map((word, at, all) =>
      word === '-c' ? '-E' : all[at - 1] === '-o' ? '-' : word,
    );
    const options = { cwd: this.#cwd, env: this.#tree.toolchain.env };
    const { stdout } = await preprocessing(() => run('', words, options));
    const text = stdout.replace(NAME_OF_SOURCE, '').replace(/^# \d.*/gm, '');
    const own = files.filter((file) => this.#portable(file) !== file);
    // Other characters of a name may be escaped in a literal.
    const endings = own.map((file) => `${/[\w.+-]*$/.exec(file)}"`);
    const signs = [...this.#tree.sharing.roots, ...new Set(endings)];
    return !LATE_PATHS.test(text) && !signs.some((sign) => text.includes(sign));
  }

  /**
   * Lays an object ready for `TAKE_SHARED`, if the cache has one.
   * @param {InputStates} states
   * @returns {Promise<((later: InputStates) => boolean) | undefined>} whether it is still the right one
   */
  async stage(states) {
    if (!statusOf(this.#folder)) return undefined;
    await markUsed(this.#folder);
    /** @type {(entry: Entry, now: InputStates) => boolean} */
    const fits = ({ reading, state }, now) =>
      state === this.#stateOf(moved(reading, this.#local), now);
    const fitting = this.#entries().filter((entry) => fits(entry, states));
    const entry =
      fitting.find(({ place }) => place === this.#place) ??
      fitting.find(({ anywhere }) => anywhere !== undefined) ??
      fitting.at(0);
    if (!entry) return undefined;
    const reading = moved(entry.reading, this.#local);
    fs.mkdirSync(path.dirname(this.output), { recursive: true });
    if (entry.place !== this.#place) entry.anywhere ??= await this.#holdsNoPath(reading);
    this.#record(entry);
    if (entry.place !== this.#place && !entry.anywhere) return undefined;
    const object = path.join(this.#folder, `${entry.name}.o`);
    writeDepfile(this.#depfile, reading.files);
    writeWhole(`${this.output}.shared`, (draft) =>
      fs.copyFileSync(object, draft, fs.constants.COPYFILE_FICLONE),
    );
    return (later) => fits(entry, later);
  }

  /**
   * Adds the object that the step has just made.
   * @param {InputStates} states
   */
  async keep(states) {
    const { toolchain, sharing } = this.#tree;
    const { files, ...rest } = readingOf(this.#command, this.#cwd, toolchain.env);
    const isRead = (/** @type {string} */ file) => ![this.output, sharing.launcher].includes(file);
    const reading = { ...rest, files: [...new Set(files)].filter(isRead) };
    const state = this.#stateOf(reading, states);
    if (!state) return;
    fs.mkdirSync(this.#folder, { recursive: true });
    await markUsed(this.#folder);
    for (const { name } of this.#entries().slice(MOST_ENTRIES - 1)) {
      for (const ending of ['json', 'o']) fs.rmSync(path.join(this.#folder, `${name}.${ending}`));
    }
    const name = digest(state, this.#place);
    writeWhole(path.join(this.#folder, `${name}.o`), (draft) =>
      fs.copyFileSync(this.output, draft, fs.constants.COPYFILE_FICLONE),
    );
    this.#record({ name, reading: moved(reading, this.#portable), state, place: this.#place });
  }
}

/**
 * Sharing only saves time. If an entry goes meanwhile, or a source does not preprocess, the compiler
 * runs, and says what is wrong.
 * @template T
 * @param {NinjaTree} tree
 * @param {Step} step
 * @param {string} command
 * @param {(object: SharedObject) => Promise<T>} work
 */
export async function withSharedObject({ sharing, ...tree }, step, command, work) {
  const isCompile = step.rule !== 'CUSTOM_COMMAND' && step.output.endsWith('.o');
  if (!sharing || !isCompile || !/ -MF .* -c /.test(command)) return undefined;
  const words = wordsOf(tree.launched?.(command) ?? command);
  if (words.some((word) => UNSHARED.test(word) || word === '&&')) return undefined;
  try {
    return await work(new SharedObject({ ...tree, sharing }, step, command));
  } catch (error) {
    const isOfFiles = error instanceof SyntaxError || Object(error).syscall;
    if (!isOfFiles && !(error instanceof ToolError)) throw error;
    return undefined;
  }
}
