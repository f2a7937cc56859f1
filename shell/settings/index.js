// The command line together with twintick.toml.

import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { join, split } from 'shlex';
import { placeBuildWords } from '../builders/builds.js';
import { isSourceFile } from '../builders/sources.js';
import { isBundle } from '../files.js';
import { screen } from '../terminal/text.js';
import { placeFlags } from '../toolchain/flags.js';
import { readSettings } from './read.js';

/** @import {Invocation} from '../../portable/types.js' */
/** @typedef {(path: string) => string} Place */

const USUAL_FILE = 'twintick.toml';

/**
 * @param {string} text words, quoted as for a shell
 * @param {(words: string[]) => string[]} change
 */
function withWords(text, change) {
  try {
    return join(change(split(text)));
  } catch {
    // The build refuses it, and names the option.
    return text;
  }
}

/** @type {(texts: string[], place: Place) => string[]} */
const placeTexts = (texts, place) =>
  texts.map((text) => withWords(text, (words) => placeFlags(words, place)));

/** @type {(text: string, place: Place) => string} */
const placeBuild = (text, place) =>
  text.replace(/(?<==).*/s, (rest) => withWords(rest, (words) => placeBuildWords(words, place)));

/**
 * The fields that hold paths, but for `data`, whose names are also what the benchmarks open.
 * @type {Partial<Record<keyof Invocation, (value: any, place: Place) => unknown>>}
 */
const PATHS = {
  inputs: (names, place) => names.map(place),
  out: (name, place) => place(name),
  report_out: (name, place) => place(name),
  old: (name, place) => place(name),
  output_folder: (name, place) => place(name),
  compiler_flags: placeFlags,
  native_flags: placeTexts,
  wasm_flags: placeTexts,
  builds: (texts, place) => texts.map((/** @type {string} */ text) => placeBuild(text, place)),
};

/** @type {(keyof Invocation)[]} */
const FOR_BUILDING = [
  'compiler_flags',
  'native_flags',
  'wasm_flags',
  'definitions',
  'data',
  'threads',
  'watch',
];

/** @param {string} input */
const isFolder = (input) => statSync(input, { throwIfNoEntry: false })?.isDirectory();

/**
 * On the command line, an option that can have no effect is refused. A file is written once for
 * all uses, so its keys are only left out then.
 * @param {Invocation} invocation
 * @param {Invocation} typed
 * @returns {Invocation}
 */
function withoutIdleKeys(invocation, typed) {
  const inputs = typed.inputs.length ? typed.inputs : invocation.inputs;
  const fromFile = inputs !== typed.inputs && inputs.length > 0;
  if (fromFile || inputs.some((each) => isSourceFile(each) || (isFolder(each) && !isBundle(each))))
    return invocation;
  // The built-in suites take builds, and nothing else of these.
  const idle = inputs.length ? [...FOR_BUILDING, /** @type {const} */ ('builds')] : FOR_BUILDING;
  const asTyped = Object.fromEntries(idle.map((field) => [field, typed[field]]));
  if (invocation.command !== 'compare' || inputs.some(isBundle))
    return { ...invocation, ...asTyped };
  const { filter, margin, policy } = invocation.plan;
  const plan = { ...typed.plan, filter, margin, policy };
  return { ...invocation, ...asTyped, targets: typed.targets, plan };
}

/**
 * A suite that the file describes runs from the file's folder, as if the command were given there.
 * Whichever paths were written for the other folder are then led to the same files.
 * @param {Invocation} invocation
 * @param {Invocation} typed
 * @returns {Invocation}
 */
function inOneFolder(invocation, typed) {
  const [start, folder] = [process.cwd(), path.dirname(invocation.config)];
  if (start === folder) return invocation;
  const isTyped = (/** @type {keyof Invocation} */ field) => String(typed[field]) !== '';
  const isFromFile = (/** @type {keyof Invocation} */ field) =>
    !isTyped(field) && String(invocation[field]) !== '';
  const moves = !isTyped('data') && (isFromFile('inputs') || isFromFile('data'));
  /** @type {Place} */
  const place = (name) => path.resolve(moves ? start : folder, name);
  const placed = Object.entries(PATHS).flatMap(([key, placeIn]) => {
    const field = /** @type {keyof Invocation} */ (key);
    return (moves ? isTyped : isFromFile)(field)
      ? [[field, placeIn(invocation[field], place)]]
      : [];
  });
  if (moves) process.chdir(folder);
  return { ...invocation, ...Object.fromEntries(placed), started_in: moves ? start : undefined };
}

/**
 * This may change the working folder.
 * @param {import('../../portable/core.js').Core} core
 * @param {string[]} args
 * @returns {Invocation}
 */
export function parseWithSettings(core, args) {
  let file = '';
  /** @type {Invocation | undefined} */
  let typed;
  const invocation = core.parse(
    { kind: 'twintick', name: 'twintick', screen: screen() },
    args,
    (alone) => {
      typed = alone;
      file = alone.config || (existsSync(USUAL_FILE) ? USUAL_FILE : '');
      return file ? readSettings(file) : {};
    },
  );
  if (!typed || !file) return invocation;
  return inOneFolder({ ...withoutIdleKeys(invocation, typed), config: path.resolve(file) }, typed);
}
