// What CMake knows of a configured tree, as its file API tells it.

import fs from 'node:fs';
import path from 'node:path';
import { wordsOf } from '../toolchain/flags.js';

/** @typedef {{fragment: string, role?: string}} Fragment a part of a command */

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} type
 * @property {{id: string}[]} [dependencies]
 * @property {{path: string}[]} [artifacts]
 * @property {{build: string}} paths
 * @property {object} [install]
 * @property {{language: string, compileCommandFragments?: Fragment[], defines?: {define: string}[],
 *   includes?: {path: string, isSystem?: boolean}[]}[]} [compileGroups]
 * @property {{commandFragments?: Fragment[]}} [link]
 */

const API = '.cmake/api/v1';

/**
 * Has the next run of CMake answer anew.
 * @param {string} folder
 */
export function askFileApi(folder) {
  fs.rmSync(path.join(folder, API, 'reply'), { recursive: true, force: true });
  fs.mkdirSync(path.join(folder, API, 'query'), { recursive: true });
  for (const query of ['codemodel-v2', 'cmakeFiles-v1']) {
    fs.writeFileSync(path.join(folder, API, 'query', query), '');
  }
}

/**
 * @param {string} folder
 * @param {string} start of the file's name
 */
export function readReply(folder, start) {
  const replies = path.join(folder, API, 'reply');
  const [name] = fs.readdirSync(replies).filter((each) => each.startsWith(start));
  return JSON.parse(fs.readFileSync(path.join(replies, name), 'utf8'));
}

/**
 * @param {string} folder
 * @returns {{id: string, name: string, jsonFile: string}[]}
 */
export const listTargets = (folder) => readReply(folder, 'codemodel-').configurations[0].targets;

/**
 * The targets with these names, and after them all that they need.
 * @param {string} folder
 * @param {string[]} names
 * @returns {Target[]}
 */
export function targetsOf(folder, names) {
  const all = listTargets(folder);
  const needed = new Set(names.flatMap((name) => all.filter((each) => each.name === name)));
  const targets = [];
  for (const { jsonFile } of needed) {
    /** @type {Target} */
    const target = readReply(folder, jsonFile);
    targets.push(target);
    const ids = (target.dependencies ?? []).map(({ id }) => id);
    for (const each of all) if (ids.includes(each.id)) needed.add(each);
  }
  return targets;
}

/**
 * In a link CMake doubles an escaped `$` for Ninja.
 * @param {Fragment[]} [fragments]
 */
export function wordsIn(fragments = []) {
  return fragments.flatMap(({ fragment }) => wordsOf(fragment.replace(/(?<=\\\$)\$/g, '')));
}
