// What to tell someone whose project gives no benchmark executable as it is configured.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../../cache/folder-copy.js';
import { cmakeFilesIn } from '../../trees/cmake.js';
import { submodulesOf } from './stand-in.js';

/** @typedef {{name: string, help: string, isOn: boolean}} Option */

const MOST_HINTS = 10;
/** Google Benchmark's own options and results, CMake's and ours enable nothing of the project. */
const NOT_THEIRS =
  /^(BENCHMARK_(ENABLE|USE|BUILD|DOWNLOAD|INSTALL)|CMAKE|CPM|FETCHCONTENT|TWINTICK)_|_(FOUND|ADDED|POPULATED)$/;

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
 * @param {RegExp} topic
 * @returns {string[]} a line for each option about it, with the setting that changes it
 */
function changesAbout(options, topic) {
  return options
    .filter(({ name, help }) => !NOT_THEIRS.test(name) && topic.test(`${name} ${help}`))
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
    changesAbout(off, /bench|\bperf(ormance)?\b|_perf/i),
    ownProjects.map((below) => `twintick run ${below}`),
    changesAbout(off, /test|example/i),
  ].find((lines) => lines.length > 0);
  const problem = `${project}: no executable links Google Benchmark, and it declares no suite with twintick_add_suite`;
  return hints ? `${problem}. One of these may give one:${listOf(hints)}` : problem;
}

/**
 * @param {string} project
 * @param {string} folder the tree that CMake could not configure
 * @param {string} output what it has said
 * @returns {string} further lines, if that names an empty submodule
 */
export function adviceOnSubmodules(project, folder, output) {
  const empty = submodulesOf(project).find(
    (each) => output.includes(each.folder) && entriesOf(each.folder).length === 0,
  );
  if (!empty) return '';
  const on = optionsIn(folder).filter(({ isOn }) => isOn);
  const hints = ['git submodule update --init', ...changesAbout(on, /(?<!g)test/i)];
  return `\n\nThe submodule ${path.relative(project, empty.folder)} is empty. One of these may help:${listOf(hints)}`;
}
