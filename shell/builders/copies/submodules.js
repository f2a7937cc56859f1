// A project's submodules, and its copies of Google Benchmark.

import fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../../cache/folder-copy.js';

/** @typedef {{name: string, folder: string, url: string}} Submodule */

const USUAL_NAME = /^((google[-_]?|g)?benchmark|(google[-_]?|g)bench)$/i;

/** @param {string} file */
export const textOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

/**
 * @param {string} root
 * @returns {Submodule[]}
 */
export function submodulesOf(root) {
  const sections = textOf(path.join(root, '.gitmodules')).split('[submodule "').slice(1);
  return sections.map((section) => {
    const value = (/** @type {string} */ key) =>
      new RegExp(`^\\s*${key}\\s*=\\s*"?(.*?)"?\\s*$`, 'm').exec(section)?.[1] ?? '';
    const name = section.slice(0, section.indexOf('"'));
    return { name, folder: path.resolve(root, value('path')), url: value('url') };
  });
}

/**
 * Whether the folder holds Google Benchmark, or is the empty submodule for it.
 * @param {string} folder
 * @param {Submodule[]} submodules
 */
export function isGoogleBenchmark(folder, submodules) {
  const has = (/** @type {string} */ file) => fs.existsSync(path.join(folder, file));
  const url = submodules.find((each) => each.folder === folder)?.url ?? '';
  if (/\bgoogle\/benchmark(\.git)?\/?$/.test(url)) return true;
  if (has('include/benchmark/benchmark.h'))
    return has('CMakeLists.txt') && !has('include/twintick');
  return USUAL_NAME.test(path.basename(folder)) && entriesOf(folder).length === 0;
}
