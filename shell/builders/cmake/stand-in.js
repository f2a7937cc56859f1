// What takes the place of a project's copy of Google Benchmark.

import path from 'node:path';
import { fileEntry } from '../../cache/folder-copy.js';
import { packageRoot } from '../../toolchain/toolchain.js';
import { textOf } from '../copies/submodules.js';

/**
 * @param {string} prefix of twintick's package
 * @param {string} [replaced] the folder whose place it takes, which may tell its version
 * @returns {import('../../cache/folder-copy.js').Layout}
 */
export function standIn(prefix, replaced) {
  const lists = replaced ? textOf(path.join(replaced, 'CMakeLists.txt')) : '';
  const version = /^\s*project\s*\(\s*benchmark\s+VERSION\s+([\d.]+)/im.exec(lists)?.[1];
  /** @type {[string, import('../../cache/folder-copy.js').Entry][]} */
  const entries = [
    ['', { folder: true }],
    ['CMakeLists.txt', fileEntry(path.join(packageRoot, 'cmake/gbench/stand_in/CMakeLists.txt'))],
    ['origin.txt', { text: version ?? '' }],
    // Some projects name this folder for their includes, and link nothing.
    ['include', { folder: true }],
    ['include/benchmark', { link: path.join(prefix, 'include/twintick/gbench/benchmark') }],
    ['include/twintick', { link: path.join(prefix, 'include/twintick') }],
  ];
  return new Map(entries);
}
