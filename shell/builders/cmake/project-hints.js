// What to tell someone whose project cannot be configured, or then gives no benchmark executable.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../../cache/folder-copy.js';
import { cmakeFilesIn } from '../../trees/cmake.js';
import { submodulesOf } from '../copies/submodules.js';
import { lacksDependency } from './absent-packages.js';

/** @typedef {{name: string, help: string, isOn: boolean}} Option */

const MOST_HINTS = 10;
/** Google Benchmark's own options and results, CMake's and ours enable nothing of the project. */
const NOT_THEIRS =
  /^(BENCHMARK_(ENABLE|USE|BUILD|DOWNLOAD|INSTALL)|CMAKE|CPM|FETCHCONTENT|TWINTICK)_|_(FOUND|ADDED|POPULATED)$/;

/**
 * For an option that adds such programs: its name ends in the word, or its help says that it builds
 * them. One that only speaks of them may change the code that is measured.
 * @param {string} words
 * @returns {(option: Option) => boolean}
 */
function adding(words) {
  const inName = new RegExp(`(^|_)(${words})(_(BUILD|ENABLED?|TESTS?|SUITE|TARGETS?))?$`, 'i');
  const verbs = 'build|compile|enable|generate|add|include|create';
  const filler = String.raw`(\s+(?!(for|in|with|of|by|during|to)\b)\S+){0,3}`;
  const inHelp = new RegExp(String.raw`\b(${verbs})\w*${filler}\s+(${words})\b`, 'i');
  return ({ name, help }) => inName.test(name) || inHelp.test(help);
}

const ADDS_BENCHMARKS = adding(
  '[a-z]*bench[a-z]*|perf(ormance)?[-_ ]?test(s|ing)?|(BUILD|WITH)_PERF(ORMANCE)?',
);
const ADDS_TESTS = adding('(unit[-_]?)?test(s|ing)?');
const ADDS_PROGRAMS = adding('programs?|tools?|demos?|apps?|cli|executables?|util(itie)?s');
const ADDS_EXAMPLES = adding('examples?');

/**
 * From CMake's cache, which it also saves after a failure.
 * @param {string} folder a tree
 * @returns {Option[]}
 */
function optionsIn(folder) {
  const file = path.join(folder, 'CMakeCache.txt');
  const cache = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  return [...cache.matchAll(/((?:^\/\/.*\n)*)^([\w.-]+):BOOL=(.*)/gm)].map(
    ([, help, name, value]) => ({
      name,
      help: help.replace(/^\/\/|\n/gm, ''),
      isOn: !/^(OFF|0|NO|N|FALSE|)$/i.test(value),
    }),
  );
}

/**
 * @param {Option[]} options
 * @param {((option: Option) => boolean)[]} topics
 * @returns {string[]} a line for each option about one, with the setting that changes it
 */
function changesAbout(options, ...topics) {
  return options
    .filter((option) => !NOT_THEIRS.test(option.name) && topics.some((has) => has(option)))
    .map(({ name, help, isOn }) => `-D${name}=${isOn ? 'OFF' : 'ON'}${help && `  (${help})`}`);
}

/** @param {string[]} lines */
const listOf = (lines) =>
  lines
    .slice(0, MOST_HINTS)
    .map((line) => `\n  ${line}`)
    .join('');

/**
 * @param {string} project
 * @param {string} folder its configured tree
 */
export function whyNoSuite(project, folder) {
  const files = cmakeFilesIn(project).map((file) => ({
    file,
    text: fs.readFileSync(file, 'utf8'),
  }));
  const options = optionsIn(folder);
  // A variable that only a condition names is in no cache.
  for (const { text } of files) {
    for (const [, name] of text.matchAll(/\bif\s*\(\s*(\w*BENCH\w*)\s*\)/gi)) {
      if (!options.some((each) => each.name === name))
        options.push({ name, help: '', isOn: false });
    }
  }
  const off = options.filter(({ isOn }) => !isOn);
  const ownProjects = files
    .filter(({ text }) => /^\s*project\s*\(/im.test(text))
    .map(({ file }) => path.dirname(file))
    .filter((below) => /bench/i.test(path.relative(project, below)));
  const hints = [
    changesAbout(off, ADDS_BENCHMARKS),
    ownProjects.map((below) => `twintick run ${below}`),
    changesAbout(off, ADDS_TESTS, ADDS_EXAMPLES),
  ].find((lines) => lines.length > 0);
  const problem = `${project}: no executable links Google Benchmark, and it declares no suite with twintick_add_suite`;
  return hints ? `${problem}. One of these may give one:${listOf(hints)}` : problem;
}

/**
 * @param {string} project
 * @param {string} folder its configured tree
 * @param {string} executable that `--program` names
 * @param {string} known the project's, as a list of CMake's
 */
export function whyNoProgram(project, folder, executable, known) {
  const off = optionsIn(folder).filter(({ isOn }) => !isOn);
  const hints = changesAbout(off, ADDS_BENCHMARKS, ADDS_PROGRAMS, ADDS_EXAMPLES);
  return [
    `--program: ${project} has no executable '${executable}' that is not a suite`,
    known && `; it has ${known.replaceAll(';', ', ')}`,
    hints.length ? `. One of these may give it:${listOf(hints)}` : '',
  ].join('');
}

/**
 * @param {string} project
 * @param {string} folder the tree that CMake could not configure
 * @param {string} output what it has said
 * @returns {string} further lines, if it has lacked a dependency
 */
export function adviceOnFailure(project, folder, output) {
  const empty = submodulesOf(project).find(
    (each) => output.includes(each.folder) && entriesOf(each.folder).length === 0,
  );
  const on = optionsIn(folder).filter(({ isOn }) => isOn);
  const hints = changesAbout(on, ADDS_TESTS, ADDS_EXAMPLES);
  if (empty)
    return `\n\nThe submodule ${path.relative(project, empty.folder)} is empty. One of these may help:${listOf(['git submodule update --init', ...hints])}`;
  return hints.length && lacksDependency(output)
    ? `\n\nIf no benchmark needs that, one of these may help:${listOf(hints)}`
    : '';
}
