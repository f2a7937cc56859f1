// The command line together with twintick.toml. The rules are in src/core/options/choices.cpp, and
// this answers what they ask about files.

import path from 'node:path';
import { join, split } from 'shlex';
import { placeBuildWords } from '../builders/builds.js';
import { matchingFiles } from '../builders/patterns.js';
import { subjectOf } from '../builders/sources.js';
import { screen } from '../terminal/text.js';
import { placeFlags } from '../toolchain/flags.js';
import { findSettings } from './find.js';
import { readSettings } from './read.js';

/** @import {Patterns} from '../builders/patterns.js' */

/**
 * @typedef {import('../../portable/types.js').Invocation & {started_in?: string, patterns?: Patterns}} Parsed
 *   with the folder that the command has left, and the patterns that its inputs come from
 */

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

/** @type {Record<string, (values: string[], place: (path: string) => string) => string[]>} */
const PLACERS = {
  whole: (names, place) => names.map(place),
  in_words: placeFlags,
  in_texts: (texts, place) =>
    texts.map((text) => withWords(text, (words) => placeFlags(words, place))),
  in_builds: (texts, place) =>
    texts.map((text) =>
      text.replace(/(?<==).*/s, (rest) =>
        withWords(rest, (words) => placeBuildWords(words, place)),
      ),
    ),
};

/**
 * This may change the working folder.
 * @param {import('../../portable/core.js').Core} core
 * @param {string[]} args
 * @returns {Parsed}
 */
export function parseWithSettings(core, args) {
  /** @type {Patterns | undefined} */
  let patterns;
  const invocation = core.parse({ kind: 'twintick', name: 'twintick', screen: screen() }, args, {
    readSettings(config) {
      const file = config || findSettings();
      if (!file) return {};
      const folder = path.dirname(path.resolve(file));
      const { entries, sources } = readSettings(file);
      patterns = sources && { folder, list: sources };
      return { file, folder: folder === process.cwd() ? '' : folder, entries };
    },
    place: (paths, values, folder) => PLACERS[paths](values, (name) => path.resolve(folder, name)),
    subjectOf,
  });
  const started_in = invocation.folder ? process.cwd() : undefined;
  if (invocation.folder) process.chdir(invocation.folder);
  if (!patterns || !invocation.inputs_from_file) return { ...invocation, started_in };
  return { ...invocation, started_in, patterns, inputs: matchingFiles(patterns) };
}
