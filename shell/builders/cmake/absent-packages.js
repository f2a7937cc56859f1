// Configures a project without what only its tests and tools need; see cmake/hooks/absent_packages.cmake.

import fs from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../toolchain/toolchain.js';

/** In lower case, and in a syntax that CMake shares. */
const TEST_FRAMEWORKS = 'gtest|gmock|googletest|^catch2?$|doctest|cppunit|cpputest|cmocka';
const SEARCH = /\((find_package|pkg_check_modules|pkg_search_module)\)|NOTFOUND/;
/** FetchContent's folders, with a build of its own and without. */
const DOWNLOAD = /([\w.-]+)-populate\b|\/fc-(?:tmp|stamp)\/([\w.-]+)\//g;
/** The variables of find_library and find_path that a target uses in vain. */
const UNFOUND =
  /(?:^|\/)(\w+)(?: \(ADVANCED\))?\n\s+(linked by target|used as include directory)/gm;

/** @param {string} name */
const isTestFramework = (name) => new RegExp(TEST_FRAMEWORKS, 'i').test(name);

/** @param {string} file */
const linesOf = (file) =>
  fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];

/** @param {string} output of CMake */
const downloadsIn = (output) => [...output.matchAll(DOWNLOAD)].map(([, a, b]) => a ?? b);

/**
 * Whether CMake may have failed for want of a dependency.
 * @param {string} output
 */
export function lacksDependency(output) {
  return SEARCH.test(output) || isTestFramework(output) || downloadsIn(output).length > 0;
}

/**
 * The settings that may get CMake past this failure.
 * @param {string} output
 */
function remediesFor(output) {
  const downloads = downloadsIn(output);
  const tests = downloads.filter(isTestFramework);
  if (downloads.length ? !tests.length : !lacksDependency(output)) return [];
  const nothing = path.join(packageRoot, 'cmake/hooks/absent_download');
  return [
    '-DTWINTICK_ALLOW_ABSENT=ON',
    `-DTWINTICK_TEST_FRAMEWORKS=${TEST_FRAMEWORKS}`,
    ...tests.map((name) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=${nothing}`),
    ...[...output.matchAll(UNFOUND)].map(
      ([, name, use]) =>
        `-D${name}:STRING=${use.startsWith('linked') ? `twintick_absent::${name}` : nothing}`,
    ),
  ];
}

/** What one build of a project does without. That is kept while it works, to save the failed attempts. */
export class Absences {
  #record;
  #names;

  /** @param {import('./copy.js').CMakeCopy} copy */
  constructor({ folder, buildTree }) {
    this.#record = path.join(folder, 'absences.txt');
    this.#names = path.join(buildTree, 'twintick-absent/names.txt');
  }

  /** For CMake. */
  get options() {
    return linesOf(this.#record);
  }

  /** Of the packages that CMake's last run did without. */
  get names() {
    return this.options.length ? [...new Set(linesOf(this.#names))].sort() : [];
  }

  /**
   * @param {string} output of CMake, which has failed
   * @returns {boolean} whether there is something new to try
   */
  learnFrom(output) {
    const { options } = this;
    const all = [...new Set([...options, ...remediesFor(output)])];
    fs.writeFileSync(this.#record, all.join('\n'));
    return all.length > options.length;
  }

  forget() {
    fs.rmSync(this.#record, { force: true });
  }
}
